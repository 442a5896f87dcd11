/*
 * Rows can be joined only with the grammar's help, and the grammar depends on directives and
 * escapes in those same rows. So the file is first outlined as it stands. That sets up a trial
 * tokenizer, which answers the intake's questions, and then the clean listing is built with a real
 * one.
 */
#include <string.h>

#include "common/base/utf8.h"
#include "common/text/build.h"
#include "common/text/intake.h"
#include "zxtap/intake/intake.h"
#include "zxtap/proof/proofread.h"

#define PROGRAM_LIMIT 1000

struct trial_tokenizer {
    const struct source *source;
    struct tokenizer tokenizer;
    long last_line; /* the highest number that a line may have */
    bool has_learnt;
};

/* Tokenizes in silence. It appends to `stored`, or else sets `reached` to the first error. */
static bool try_row(struct trial_tokenizer *trial, const char *text, const struct listing_row *row,
                    struct buf *stored, size_t *reached)
{
    struct tokenized out = { .bytes = *stored, .is_trial = true };
    bool ok = zxtap_tokenize(&trial->tokenizer, text + row->body, row->end - row->body, &out);
    for (size_t i = out.findings.count; i-- > 0;) {
        if (out.findings.items[i].warning == NULL)
            *reached = row->body + out.findings.items[i].offset;
    }
    out.bytes.len = ok ? out.bytes.len : stored->len;
    *stored = out.bytes;
    out.bytes = (struct buf){ 0 };
    zxtap_free_tokenized(&out);
    return ok;
}

/* Learns the labels and most of the names from the rows as they stand. */
static void learn_names(struct trial_tokenizer *trial)
{
    const struct source *source = trial->source;
    struct buf stored = { 0 };
    struct line_labels labels = { .follows_zmakebas = true };
    trial->tokenizer.names.frozen = false;
    for (size_t at = 0; at < source->len; stored.len = 0) {
        struct listing_row row = listing_read_row(&zxtap_rules, source->text, source->len, at);
        at = row.end + 1;
        size_t reached;
        if (row.kind == LISTING_LINE)
            try_row(trial, source->text, &row, &stored, &reached);
        if (row.label_len > 0)
            VEC_PUSH(&labels, (struct line_label){ source->text + row.label, row.label_len, 1 });
    }
    buf_free(&stored);
    line_labels_sort(&labels);
    trial->tokenizer.labels = labels;
    trial->tokenizer.names.frozen = true;
    trial->has_learnt = true;
}

static bool try_line(void *context, const char *line, size_t len, struct buf *stored,
                     size_t *reached)
{
    struct trial_tokenizer *trial = context;
    struct listing_row row = listing_read_row(&zxtap_rules, line, len, 0);
    *reached = row.start;
    if (row.number == NO_NUMBER || row.number > trial->last_line)
        return false;
    *reached = len;
    if (row.is_number_alone)
        return false;
    bool ok = try_row(trial, line, &row, stored, reached);
    if (ok || trial->has_learnt)
        return ok;
    /* Learning the names costs a whole pass, so it waits until a line may need them. */
    learn_names(trial);
    return try_row(trial, line, &row, stored, reached);
}

/* A line with a label before its number is never a wrapped row, so it stands alone too. */
static bool is_aside(void *context, const char *text, size_t len)
{
    (void)context;
    struct listing_row row = listing_read_row(&zxtap_rules, text, len, 0);
    return listing_is_aside(&row) || (row.label_len > 0 && text[len - 1] != '\\');
}

/* The others are parts of keywords, other spellings, and those that the later machines add. */
static bool is_keyword(const char *word, size_t len)
{
    static const char *const others[] = { "GO",    "SUB",       "GOTO", "GOSUB", "DEF",   "OPEN",
                                          "CLOSE", "RANDOMISE", "CHR",  "STR",   "INKEY", "SCREEN",
                                          "PLAY",  "SPECTRUM",  "ON",   "ERR",   "SOUND", "DELETE",
                                          "RESET", "STICK",     "FREE", NULL };
    for (unsigned code = SPECTRUM_FIRST_KEYWORD; code <= UINT8_MAX && len > 1; code++) {
        const char *keyword = spectrum_keyword((uint8_t)code);
        if (keyword[0] == to_upper(word[0]) && is_word(word, len, keyword))
            return true;
    }
    return choice_find(others, word, len) >= 0;
}

static const char *keyword_at(size_t index)
{
    return TOKEN_DEF_FN + index <= UINT8_MAX ? spectrum_keyword((uint8_t)(TOKEN_DEF_FN + index))
                                             : NULL;
}

/* Counts columns as LIST fills them: a graphic takes one, and a colour code none. */
static size_t count_cells(const char *row, size_t len)
{
    size_t cells = 0;
    for (size_t at = 0, size; at < len; at += MAX(size, 1)) {
        struct spectrum_codes read = { .codes = { ' ' } };
        size = row[at] == '\\' || (uint8_t)row[at] > '~'
                   ? spectrum_read_one(row + at, len - at, &read)
                   : 1;
        cells += size == 0 ? !utf8_is_continuation(row[at]) : read.codes[0] >= ' ';
    }
    return cells;
}

static struct language trial_language(struct trial_tokenizer *trial, enum line_layout layout)
{
    bool is_basin = trial->tokenizer.options.notation == NOTATION_BASIN;
    return (struct language){ layout,
                              trial,
                              .builder = "zxtap",
                              .try_line = try_line,
                              .is_aside = is_aside,
                              .is_keyword = is_keyword,
                              .keyword_at = keyword_at,
                              .count_cells = count_cells,
                              .has_plain_backslash =
                                  trial->tokenizer.options.notation == NOTATION_BAS2TAP,
                              .ignores_indents = is_basin };
}

/* What must be known of a file before its rows can be joined. */
struct file_outline {
    struct zxtap_settings settings;
    bool has_labels, has_directives, has_several_programs;
    bool starts_unnumbered;
    bool has_fragment; /* a row that is not a number and then a line */
    bool has_disorder;
    struct span basin_row; /* the first of BASin's own, if any */
};

static struct file_outline outline_of(const struct source *source, const struct text *raw)
{
    struct file_outline outline = { .settings = DEFAULT_SETTINGS };
    struct diag silent = { 0 };
    bool has_lines = false;
    long last = NO_NUMBER;
    for (size_t at = 0; at < source->len;) {
        struct listing_row row = listing_read_row(&zxtap_rules, source->text, source->len, at);
        at = row.end + 1;
        outline.has_labels |= row.label_len > 0;
        if (row.kind == LISTING_DIRECTIVE) {
            struct directive_reader d = directive_open(raw, &row, &silent);
            outline.has_directives = true;
            outline.has_several_programs |= directive_is(&d, zxtap_rules.separator);
            zxtap_read_setting(&outline.settings, raw, &row, &silent);
        } else if (row.kind == LISTING_BARE_DIRECTIVE && outline.basin_row.source == NULL) {
            outline.basin_row = (struct span){ source, row.start, row.end - row.start };
        } else if (row.kind == LISTING_LINE) {
            outline.starts_unnumbered |= !has_lines && row.number == NO_NUMBER;
            outline.has_fragment |= row.number == NO_NUMBER || source->text[row.body] != ' ';
            outline.has_disorder |= row.number <= last;
            has_lines = true;
            last = row.number;
        }
    }
    return outline;
}

/* --list may write lines that are out of order or start oddly; they are not wrapped rows. */
static bool is_as_listed(const struct file_outline *outline)
{
    return outline->has_directives && !outline->has_fragment &&
           (!outline->has_disorder || outline->settings.verbatim || outline->has_several_programs);
}

/* Builds and proofreads each program of the listing. `map` and `out` may be NULL. */
static size_t build_programs(struct proof *proof, struct zxtap_options options, struct srcmap *map,
                             struct buf *out, bool *is_empty)
{
    struct diag *diag = proof->build->diag;
    size_t count = 0;
    for (size_t at = 0; count == 0 || at < text_len(proof->listing); count++) {
        if (count == PROGRAM_LIMIT) {
            diag_error(diag, text_span(proof->listing, at, 1),
                       "a listing holds at most %d programs", PROGRAM_LIMIT);
            break;
        }
        struct zxtap_program program;
        zxtap_build_program(&program, proof->listing, at, &options, proof, map, diag);
        zxtap_proofread(&program);
        if (out != NULL && options.raw) {
            buf_add(out, program.bytes.data, program.bytes.len);
        } else if (out != NULL && diag->errors == 0) {
            tap_add_header(out, &program.header);
            tap_add_block(out, TAPE_FLAG_DATA, buf_bytes(&program.bytes));
        }
        *is_empty = program.bytes.len == 0;
        at = program.listing.end;
        zxtap_free_program(&program);

        /* The map and these options are for the first program only. */
        options.name = options.name_to_cut = options.autostart = NULL;
        map = NULL;
    }
    return count;
}

/* Proofreads the listing of `proof`, which has a suggested correction in it. */
static void reread(struct proof *proof, const void *context)
{
    build_programs(proof, *(const struct zxtap_options *)context, NULL, NULL, &(bool){ false });
}

size_t zxtap_add_programs(struct build *build, const struct source *source,
                          const struct zxtap_options *options, struct srcmap *map, struct buf *out)
{
    unsigned errors = build->diag->errors;
    struct text raw = text_of_source(source);
    struct file_outline outline = outline_of(source, &raw);
    bool in_article = intake_wants_article(build->request);
    struct zxtap_options own = *options;
    own.labelled |= outline.has_labels && outline.starts_unnumbered && !in_article;
    bool detects_notation = own.notation == UNSET && outline.settings.notation == UNSET;
    struct diag first_look = { 0 };
    if (detects_notation)
        own.notation = (int)zxtap_detect_notation(&raw, outline.basin_row, &first_look);
    text_free(&raw);

    struct tokenizer_options resolved = zxtap_resolve_settings(&outline.settings, &own);
    if (own.machine != UNSET || outline.settings.machine != UNSET)
        build->result->model = zxtap_machines[resolved.machine];
    struct trial_tokenizer trial = { source, .last_line = outline.settings.verbatim
                                                              ? UINT16_MAX
                                                              : ZXTAP_LAST_LINE };
    zxtap_init_tokenizer(&trial.tokenizer, &resolved);
    trial.tokenizer.names.frozen = true;
    bool row_is_line =
        own.labelled || (!in_article && build->request->wrap == NULL && is_as_listed(&outline));
    const struct language language =
        trial_language(&trial, row_is_line ? LAYOUT_LABELLED : LAYOUT_NUMBERED);

    struct text listing = { 0 };
    const char *readings;
    size_t count = 0;
    bool is_empty = false;
    if (intake_listing(build, source, &language, &listing, &readings)) {
        /* The first look also saw the prose round the listing, and what errata have since mended.
         */
        if (detects_notation &&
            (!listing.is_borrowed || first_look.errors + first_look.warnings > 0) &&
            (in_article || own.notation != NOTATION_BAS2TAP)) {
            own.notation = (int)zxtap_detect_notation(&listing, outline.basin_row, build->diag);
            trial.tokenizer.options.notation = (enum zxtap_notation)own.notation;
        }
        struct proof proof = {
            build, &listing, &language, readings, { zxtap_spell_keys, reread, &own }, .effort = 0
        };
        count = build_programs(&proof, own, map, out, &is_empty);
        proof_finish(&proof, zxtap_typeface(&trial.tokenizer));
    }
    text_free(&listing);
    VEC_FREE(&trial.tokenizer.labels);
    zxtap_free_tokenizer(&trial.tokenizer);
    if (is_empty && build->diag->errors == errors && !outline.has_directives)
        diag_file_error(build->diag, STATUS_BAD_INPUT, source->name, "there is no program here");
    return build->diag->errors == errors ? count : 0;
}
