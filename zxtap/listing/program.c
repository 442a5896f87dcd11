#include "zxtap/listing/program.h"

#include <string.h>

#include "common/proof/proof.h"
#include "zxtap/listing/builder.h"

/* Finds where the program ends, and reads its settings. */
static void gather_directives(struct builder *b)
{
    for (b->end = b->start; b->end < text_len(b->listing);) {
        struct entry entry = entry_read(text_chars(b->listing), text_len(b->listing), b->end);
        if (b->line_count + b->directives.count > 0 && directive_starts_program(b->listing, &entry))
            break;
        if (entry.kind == ENTRY_DIRECTIVE)
            directive_read_setting(&b->settings, b->listing, &entry, b->diag);
        if (entry.kind == ENTRY_DIRECTIVE || entry.kind == ENTRY_BASIN)
            VEC_PUSH(&b->directives, entry);
        b->line_count += entry.kind == ENTRY_LINE;
        b->end = entry.end + 1;
    }
}

static void read_extras(struct builder *b)
{
    b->extras.header = (struct tape_header){ .type = TAPE_PROGRAM, .param1 = TAPE_NO_AUTOSTART };
    memset(b->extras.header.name, ' ', TAPE_NAME_SIZE);
    b->extras.program_length = UNSET;
    for (size_t i = 0; i < b->directives.count; i++) {
        const struct entry *entry = &b->directives.items[i];
        if (entry->kind == ENTRY_BASIN && b->tokenizer.options.notation != NOTATION_BASIN)
            diag_error(b->diag, text_span(b->listing, entry->start, entry->end - entry->start),
                       "this row is BASin's, and needs --notation basin");
        else
            directive_read_extra(&b->extras, &b->tokenizer, b->listing, entry, b->diag);
    }
}

static void tokenize(struct builder *b, struct program_line *line)
{
    struct tokenized *out = &b->program->tokenized;
    line->stored = (uint32_t)out->bytes.len;
    line->finding = (uint32_t)out->findings.count;
    line->statement = (uint32_t)out->statements.count;
    line->miss = (uint32_t)b->tokenizer.names.misses.count;
    tokenize_line(&b->tokenizer, text_chars(b->listing) + line->body, line->end - line->body, out);
    line->size = (uint32_t)out->bytes.len - line->stored;
    line->finding_end = (uint32_t)out->findings.count;
    line->statement_end = (uint32_t)out->statements.count;
    line->miss_end = (uint32_t)b->tokenizer.names.misses.count;
}

static void report_findings(struct builder *b, const struct program_line *line)
{
    bool is_refused = false;
    for (size_t i = line->finding; i < line->finding_end; i++) {
        const struct finding *finding = &b->program->tokenized.findings.items[i];
        struct span span = text_span(b->listing, line->body + finding->offset, finding->len);
        if (finding->warning != NULL)
            diag_warn(b->diag, finding->warning, span, "%s", finding->message);
        else
            diag_error(b->diag, span, "%s", finding->message);
        is_refused |= finding->warning == NULL;
    }
    if (is_refused)
        proof_refused_line(b->options->proof, line->body);
}

/* A line is read again if it asked about a name that only a later line assigns. */
static void tokenize_lines(struct builder *b)
{
    struct program *program = b->program;
    buf_reserve(&program->tokenized.bytes, b->end - b->start);
    for (size_t i = 0; i < program->lines.count; i++)
        tokenize(b, &program->lines.items[i]);
    b->tokenizer.names.frozen = true;
    for (size_t i = 0; i < program->lines.count; i++) {
        struct program_line *line = &program->lines.items[i];
        if (names_missed_any(&b->tokenizer.names, line->miss, line->miss_end))
            tokenize(b, line);
        report_findings(b, line);
    }
}

static void build_program(struct builder *b, struct srcmap *map)
{
    gather_directives(b);
    struct tokenizer_options options = settings_resolve(&b->settings, b->options);
    tokenizer_init(&b->tokenizer, &options);
    number_lines(b);
    read_extras(b);
    tokenize_lines(b);
    lay_out_program(b, map);
    if (b->options->proofread != NULL)
        b->options->proofread(b);

    VEC_FREE(&b->directives);
    tokenizer_free(&b->tokenizer);
    VEC_FREE(&b->extras.line_lengths);
    buf_free(&b->extras.junk);
    buf_free(&b->extras.variables);
}

void programs_build(struct programs *programs, const struct text *listing,
                    const struct listing_options *options, struct srcmap *map, struct diag *diag)
{
    struct listing_options own = *options;
    size_t at = 0;
    for (size_t count = 0; count == 0 || at < text_len(listing); count++) {
        if (count == PROGRAM_LIMIT) {
            diag_error(diag, text_span(listing, at, 1), "a listing holds at most %d programs",
                       PROGRAM_LIMIT);
            return;
        }
        struct program program = { 0 };
        struct builder b = { listing,  &own,        diag,
                             &program, .start = at, .settings = DEFAULT_SETTINGS };
        build_program(&b, count == 0 ? map : NULL);
        at = b.end;
        VEC_PUSH(programs, program);
        own.given.name = own.given.name_to_cut = own.given.autostart =
            NULL; /* those are for the first program */
    }
}

void programs_free(struct programs *programs)
{
    for (size_t i = 0; i < programs->count; i++) {
        buf_free(&programs->items[i].bytes);
        VEC_FREE(&programs->items[i].lines);
        tokenized_free(&programs->items[i].tokenized);
    }
    VEC_FREE(programs);
}
