/*
 * A program is made in passes over its rows, since each step needs the one before: the settings
 * choose the tokenizer, the labels need every line's number, and saved variables add to the names
 * that tell keywords from variables.
 */
#include "zxtap/program/program.h"

#include "common/proof/proof.h"

#define USUAL_FIRST_LINE 10
#define ZMAKEBAS_STEP 2
#define BASIN_STEP 10

/* Measured: with one byte more, LOAD "" gives "Out of memory". */
#define SINCLAIR_SIZE_LIMIT 41476
#define TIMEX_SIZE_LIMIT 38532

size_t zxtap_size_limit(enum zxtap_machine machine)
{
    return machine == MACHINE_TS2068 ? TIMEX_SIZE_LIMIT : SINCLAIR_SIZE_LIMIT;
}

static void number_lines(struct zxtap_program *program, const struct zxtap_options *options)
{
    int usual_step =
        program->tokenizer.options.notation == NOTATION_BASIN ? BASIN_STEP : ZMAKEBAS_STEP;
    listing_number(&program->listing,
                   options->first_line != UNSET ? (int)options->first_line : USUAL_FIRST_LINE,
                   options->step != UNSET ? (int)options->step : usual_step);
    program->tokenizer.labels = program->listing.labels;
}

static void tokenize(struct zxtap_program *program, size_t index)
{
    const struct listing_row *row = &program->listing.rows.items[index];
    struct program_line *line = &program->by_row[index];
    struct tokenized *out = &program->tokenized;
    line->stored = (uint32_t)out->bytes.len;
    line->finding = (uint32_t)out->findings.count;
    line->statement = (uint32_t)out->statements.count;
    line->miss = (uint32_t)program->tokenizer.names.misses.count;
    zxtap_tokenize(&program->tokenizer, text_chars(program->listing.text) + row->body,
                   row->end - row->body, out);
    line->size = (uint32_t)out->bytes.len - line->stored;
    line->finding_end = (uint32_t)out->findings.count;
    line->statement_end = (uint32_t)out->statements.count;
    line->miss_end = (uint32_t)program->tokenizer.names.misses.count;
}

/* Line 0 cannot be edited, so by custom it holds a notice, or every line of a loader. */
static bool is_protected(const struct basic_listing *listing, const struct listing_row *row)
{
    if (row->number != 0)
        return false;
    const char *text = text_chars(listing->text);
    size_t word = listing_skip_blanks(text, row->body, row->end);
    return has_prefix(text + word, row->end - word, "REM") || listing->latest == 0 ||
           (row + 1 < listing->rows.items + listing->rows.count && row[1].number == 0);
}

static bool check_number(struct zxtap_program *program, const struct listing_row *row)
{
    struct basic_listing *listing = &program->listing;
    if (row->step != NO_NUMBER && !listing->numbers_lines)
        diag_error(listing->diag, listing_number_span(listing, row),
                   "a step after the line number needs -l");
    return listing_check_number(listing, row,
                                program->tokenizer.options.lenient || is_protected(listing, row));
}

static void report_findings(const struct zxtap_program *program, const struct listing_row *row,
                            const struct program_line *line)
{
    const struct basic_listing *listing = &program->listing;
    bool is_refused = false;
    for (size_t i = line->finding; i < line->finding_end; i++) {
        const struct finding *finding = &program->tokenized.findings.items[i];
        struct span span = text_span(listing->text, row->body + finding->offset, finding->len);
        if (finding->warning != NULL)
            diag_warn(listing->diag, finding->warning, span, "%s", finding->message);
        else
            diag_error(listing->diag, span, "%s", finding->message);
        is_refused |= finding->warning == NULL;
    }
    if (is_refused)
        proof_refused_line(listing->proof, row->body);
}

/* A line is read again if it asked about a name that only a later line assigns. */
static void store_lines(struct zxtap_program *program, bool wants_map)
{
    struct basic_listing *listing = &program->listing;
    for (size_t i = 0; i < listing->rows.count; i++) {
        if (listing->rows.items[i].number != NO_NUMBER && !listing->rows.items[i].is_number_alone)
            tokenize(program, i);
    }
    program->tokenizer.names.frozen = true;
    for (size_t i = 0; i < listing->rows.count; i++) {
        const struct listing_row *row = &listing->rows.items[i];
        const struct program_line *line = &program->by_row[i];
        if (row->kind != LISTING_LINE || !check_number(program, row))
            continue;
        if (zxtap_missed_a_name(&program->tokenizer.names, line->miss, line->miss_end))
            tokenize(program, i);
        report_findings(program, row, line);
        listing_store(listing, row, line->stored, line->size);
        for (size_t n = line->statement; wants_map && n < line->statement_end; n++)
            listing_add_statement(listing, row->body + program->tokenized.statements.items[n]);
    }
    listing_sort(listing);
}

static void lay_out(struct zxtap_program *program)
{
    const struct basic_listing *listing = &program->listing;
    struct buf *bytes = &program->bytes;
    buf_reserve(bytes, program->tokenized.bytes.len + listing->lines.count * LINE_HEAD_SIZE);
    for (size_t i = 0; i < listing->lines.count; i++) {
        const struct listing_line *line = &listing->lines.items[i];
        int32_t stated_size = tokenized_row(program, line->row)->stated_size;
        buf_add_be16(bytes, line->number);
        buf_add_le16(bytes, stated_size != UNSET ? (unsigned)stated_size : line->size);
        if (line->size > 0)
            buf_add(bytes, program->tokenized.bytes.data + line->at, line->size);
    }
    buf_add(bytes, program->junk.data, program->junk.len);
    program->header.param2 =
        (uint16_t)(program->stated_length != UNSET ? program->stated_length : (long)bytes->len);
    buf_add(bytes, program->variables.data, program->variables.len);
    program->header.length = (uint16_t)bytes->len;
}

/* The error is shown at the first line that does not fit, or else at the program's last row. */
static void check_size(const struct zxtap_program *program)
{
    const struct basic_listing *listing = &program->listing;
    enum zxtap_machine machine = program->tokenizer.options.machine;
    size_t limit = listing->keeps_order ? TAPE_PAYLOAD_LIMIT : zxtap_size_limit(machine);
    if (program->bytes.len <= limit)
        return;
    size_t count = 0, size = 0;
    while (count < listing->lines.count && size <= limit)
        size += LINE_HEAD_SIZE + listing->lines.items[count++].size;
    const struct listing_row *row = size > limit ? listing->lines.items[count - 1].row
                                                 : &listing->rows.items[listing->rows.count - 1];
    diag_error(listing->diag, listing_number_span(listing, row),
               "the program is too big: it takes %zu bytes, and the %s has room for %zu",
               program->bytes.len, listing->keeps_order ? "tape block" : zxtap_machines[machine],
               limit);
}

void zxtap_build_program(struct zxtap_program *program, const struct text *text, size_t start,
                         const struct zxtap_options *options, struct proof *proof,
                         struct srcmap *map, struct diag *diag)
{
    struct basic_listing *listing = &program->listing;
    struct zxtap_settings settings = DEFAULT_SETTINGS;
    *program = (struct zxtap_program){
        .listing = { &zxtap_rules, text, diag, proof, .numbers_lines = options->labelled },
        .stated_length = UNSET,
    };
    listing_read(listing, start);
    for (size_t i = 0; i < listing->rows.count; i++) {
        if (listing->rows.items[i].kind == LISTING_DIRECTIVE)
            zxtap_read_setting(&settings, text, &listing->rows.items[i], diag);
    }
    listing->keeps_order = settings.verbatim;
    struct tokenizer_options resolved = zxtap_resolve_settings(&settings, options);
    zxtap_init_tokenizer(&program->tokenizer, &resolved);
    program->by_row = memory_alloc((listing->rows.count + 1) * sizeof *program->by_row);
    buf_reserve(&program->tokenized.bytes, listing->end - start);

    number_lines(program, options);
    zxtap_read_directives(program, options);
    store_lines(program, map != NULL);
    lay_out(program);
    check_size(program);
    if (map != NULL)
        listing_map(listing, map);
}

void zxtap_free_program(struct zxtap_program *program)
{
    buf_free(&program->bytes);
    basic_listing_free(&program->listing);
    free(program->by_row);
    zxtap_free_tokenizer(&program->tokenizer);
    zxtap_free_tokenized(&program->tokenized);
    buf_free(&program->junk);
    buf_free(&program->variables);
}
