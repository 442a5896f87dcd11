#include "zxtap/listing/directives.h"

#include "common/text/build.h"
#include "zxtap/listing/notation.h"
#include "zxtap/listing/variables.h"

enum directive {
    DIRECTIVE_PROGRAM,
    DIRECTIVE_MACHINE,
    DIRECTIVE_NUMBERS,
    DIRECTIVE_NOTATION,
    DIRECTIVE_VERBATIM,
    DIRECTIVE_KEEP_SPACES,
    DIRECTIVE_NAME,
    DIRECTIVE_AUTOSTART,
    DIRECTIVE_VAR,
    DIRECTIVE_VAR_BYTES,
    DIRECTIVE_JUNK,
    DIRECTIVE_PROGRAM_LENGTH,
    DIRECTIVE_LINE_LENGTH,
    DIRECTIVE_IGNORED,
    DIRECTIVE_UNKNOWN,
};

static const char *const directive_names[] = {
    "program",   "machine", "numbers",   "notation", "verbatim",       "keep-spaces", "name",
    "autostart", "var",     "var-bytes", "junk",     "program-length", "line-length", NULL,
};

struct parsed {
    enum directive directive;
    struct span word;
    const char *argument;
    size_t offset, len; /* of the argument */
    struct span span;
};

static enum directive basin_directive(const char *word, size_t len)
{
    if (is_word(word, len, "Auto"))
        return DIRECTIVE_AUTOSTART;
    return is_word(word, len, "Var") ? DIRECTIVE_VAR : DIRECTIVE_IGNORED;
}

static struct parsed parse(const struct text *listing, const struct entry *entry)
{
    const char *text = text_chars(listing);
    size_t word_end = entry->body;
    while (word_end < entry->end && (is_letter(text[word_end]) || text[word_end] == '-'))
        word_end++;
    size_t start = skip_gaps(text, word_end, entry->end);
    size_t end = entry->end;
    while (end > start && is_blank(text[end - 1]))
        end--;
    const char *word = text + entry->body;
    int found = choice_find(directive_names, word, word_end - entry->body);
    enum directive directive = found >= 0 ? (enum directive)found : DIRECTIVE_UNKNOWN;
    if (entry->kind == ENTRY_BASIN)
        directive = basin_directive(word, word_end - entry->body);
    return (struct parsed){ directive,    text_span(listing, entry->body, word_end - entry->body),
                            text + start, start,
                            end - start,  text_span(listing, start, end - start) };
}

bool directive_starts_program(const struct text *listing, const struct entry *entry)
{
    return entry->kind == ENTRY_DIRECTIVE && parse(listing, entry).directive == DIRECTIVE_PROGRAM;
}

static void report_choices(struct diag *diag, struct span span, const char *const *choices)
{
    struct arena arena = { 0 };
    diag_error(diag, span, "expected %s", choice_list(&arena, choices));
    arena_free(&arena);
}

static void read_choice(int *choice, const char *const *choices, const struct parsed *parsed,
                        struct diag *diag)
{
    *choice = choice_find(choices, parsed->argument, parsed->len);
    if (*choice < 0)
        report_choices(diag, parsed->span, choices);
}

void directive_read_setting(struct settings *settings, const struct text *listing,
                            const struct entry *entry, struct diag *diag)
{
    struct parsed parsed = parse(listing, entry);
    switch (parsed.directive) {
    case DIRECTIVE_MACHINE:
        read_choice(&settings->machine, zxtap_machines, &parsed, diag);
        break;
    case DIRECTIVE_NUMBERS:
        read_choice(&settings->arithmetic, arithmetic_names, &parsed, diag);
        break;
    case DIRECTIVE_NOTATION:
        read_choice(&settings->notation, zxtap_notations, &parsed, diag);
        break;
    case DIRECTIVE_VERBATIM:
    case DIRECTIVE_KEEP_SPACES:
    case DIRECTIVE_PROGRAM:
        settings->verbatim |= parsed.directive == DIRECTIVE_VERBATIM;
        settings->keep_spaces |= parsed.directive == DIRECTIVE_KEEP_SPACES;
        if (parsed.len > 0)
            diag_error(diag, parsed.span, "#!%s takes nothing after it",
                       directive_names[parsed.directive]);
        break;
    case DIRECTIVE_UNKNOWN:
        report_choices(diag, parsed.word, directive_names);
        break;
    default:
        break;
    }
}

static int first_set(int preferred, int other, int usual)
{
    if (preferred != UNSET)
        return preferred;
    return other != UNSET ? other : usual;
}

struct tokenizer_options settings_resolve(const struct settings *settings,
                                          const struct listing_options *options)
{
    int notation = first_set(options->given.notation, settings->notation, NOTATION_PLAIN);
    /* BASin always has PLAY and SPECTRUM. */
    int machine = first_set(options->given.machine, settings->machine,
                            notation == NOTATION_BASIN ? MACHINE_128K : MACHINE_48K);
    int own_arithmetic = (int)machine_arithmetic((enum machine)machine);
    return (struct tokenizer_options){
        .machine = (enum machine)machine,
        .arithmetic = (enum arithmetic)first_set(settings->arithmetic, UNSET, own_arithmetic),
        .notation = (enum notation)notation,
        .labels_in_text = options->given.labelled,
        .keep_spaces = settings->keep_spaces,
        .lenient = options->given.lenient,
    };
}

long autostart_read(const struct labels *labels, const char *text, size_t len)
{
    if (len > 0 && text[0] == '@') {
        const struct label *label = labels_find(labels, text + 1, len - 1);
        return label != NULL && label->len == len - 1 ? (long)label->line : UNSET;
    }
    long line;
    return parse_number(text, len, &line) && line <= UINT16_MAX ? line : UNSET;
}

static void read_hex(struct buf *out, const struct text *listing, const struct parsed *parsed,
                     struct diag *diag)
{
    const char *text = parsed->argument;
    for (size_t at = 0; at < parsed->len; at = skip_gaps(text, at + 2, parsed->len)) {
        if (at + 1 == parsed->len || hex_pair(text + at) < 0) {
            diag_error(diag, text_span(listing, parsed->offset + at, 1),
                       "expected pairs of hexadecimal digits");
            return;
        }
        buf_add_byte(out, (unsigned)hex_pair(text + at));
    }
}

static void read_variable(struct buf *out, struct tokenizer *tokenizer, const struct text *listing,
                          const struct parsed *parsed, struct diag *diag)
{
    struct finding fault;
    if (out->len > TAPE_PAYLOAD_LIMIT)
        return; /* the program is refused as too big; do not let a short text fill the memory */
    if (!variable_read(tokenizer, parsed->argument, parsed->len, out, &fault))
        diag_error(diag, text_span(listing, parsed->offset + fault.offset, fault.len), "%s",
                   fault.message);
}

void directive_read_extra(struct extras *extras, struct tokenizer *tokenizer,
                          const struct text *listing, const struct entry *entry, struct diag *diag)
{
    struct parsed parsed = parse(listing, entry);
    long value;
    switch (parsed.directive) {
    case DIRECTIVE_NAME:
        quoted_name_read(parsed.argument, parsed.len, extras->header.name, parsed.span, diag);
        break;
    case DIRECTIVE_AUTOSTART:
        value = autostart_read(&tokenizer->labels, parsed.argument, parsed.len);
        extras->header.param1 = (uint16_t)value;
        if (value == UNSET)
            diag_error(diag, parsed.span, "expected a line number, or a label of this program");
        break;
    case DIRECTIVE_VAR:
        read_variable(&extras->variables, tokenizer, listing, &parsed, diag);
        break;
    case DIRECTIVE_VAR_BYTES:
        read_hex(&extras->variables, listing, &parsed, diag);
        break;
    case DIRECTIVE_JUNK:
        read_hex(&extras->junk, listing, &parsed, diag);
        break;
    case DIRECTIVE_PROGRAM_LENGTH:
    case DIRECTIVE_LINE_LENGTH:
        if (!parse_number(parsed.argument, parsed.len, &value) || value > UINT16_MAX)
            diag_error(diag, parsed.span, "expected a number from 0 to 65535");
        else if (parsed.directive == DIRECTIVE_PROGRAM_LENGTH)
            extras->program_length = value;
        else
            VEC_PUSH(&extras->line_lengths, (struct stated_length){ entry->end, (uint16_t)value });
        break;
    default:
        break;
    }
}
