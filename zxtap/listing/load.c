#include "zxtap/listing/load.h"

#include "zxtap/listing/directives.h"
#include "zxtap/listing/notation.h"
#include "zxtap/proof/proofread.h"

/* What must be known of a file before its rows can be joined. */
struct survey {
    struct settings settings;
    bool has_labels, has_directives, has_several_programs;
    bool starts_unnumbered;
    bool has_fragment; /* a row that is not a number and then a line */
    bool has_disorder;
    struct span basin_row; /* the first of BASin's own, if any */
};

static struct survey survey_of(const struct source *source)
{
    struct survey survey = { .settings = DEFAULT_SETTINGS };
    struct diag silent = { 0 };
    struct text raw = { 0 };
    bool has_lines = false;
    long last = NO_NUMBER;
    for (size_t at = 0; at < source->len;) {
        struct entry entry = entry_read(source->text, source->len, at);
        at = entry.end + 1;
        survey.has_labels |= entry.label_len > 0;
        if (entry.kind == ENTRY_DIRECTIVE) {
            if (!survey.has_directives)
                text_add_span(&raw, (struct span){ source, 0, source->len });
            survey.has_directives = true;
            survey.has_several_programs |= directive_starts_program(&raw, &entry);
            directive_read_setting(&survey.settings, &raw, &entry, &silent);
        } else if (entry.kind == ENTRY_BASIN && survey.basin_row.source == NULL) {
            survey.basin_row =
                (struct span){ source, (uint32_t)entry.start, (uint32_t)(entry.end - entry.start) };
        } else if (entry.kind == ENTRY_LINE) {
            survey.starts_unnumbered |= !has_lines && entry.number == NO_NUMBER;
            survey.has_fragment |= entry.number == NO_NUMBER || source->text[entry.body] != ' ';
            survey.has_disorder |= entry.number <= last;
            has_lines = true;
            last = entry.number;
        }
    }
    text_free(&raw);
    return survey;
}

/* --list may write lines that are out of order or start oddly; they are not wrapped rows. */
static bool is_as_listed(const struct survey *survey)
{
    return survey->has_directives && !survey->has_fragment &&
           (!survey->has_disorder || survey->settings.verbatim || survey->has_several_programs);
}

/* The tokenizer that the intake tries its readings on. */
struct trial {
    const struct source *source;
    struct tokenizer tokenizer;
    long last_line;
    bool has_learnt;
};

static bool try_entry(struct trial *trial, const char *text, const struct entry *entry,
                      struct buf *stored, size_t *reached)
{
    struct tokenized out = { .bytes = *stored, .is_trial = true };
    bool ok = tokenize_line(&trial->tokenizer, text + entry->body, entry->end - entry->body, &out);
    for (size_t i = out.findings.count; i-- > 0;) {
        if (out.findings.items[i].warning == NULL)
            *reached = entry->body + out.findings.items[i].offset;
    }
    out.bytes.len = ok ? out.bytes.len : stored->len;
    *stored = out.bytes;
    out.bytes = (struct buf){ 0 };
    tokenized_free(&out);
    return ok;
}

/* Learns the labels and most of the names from the rows as they stand. */
static void learn_names(struct trial *trial)
{
    const struct source *source = trial->source;
    struct buf stored = { 0 };
    struct labels labels = { 0 };
    trial->tokenizer.names.frozen = false;
    for (size_t at = 0; at < source->len; stored.len = 0) {
        struct entry entry = entry_read(source->text, source->len, at);
        at = entry.end + 1;
        size_t reached;
        if (entry.kind == ENTRY_LINE)
            try_entry(trial, source->text, &entry, &stored, &reached);
        if (entry.label_len > 0)
            VEC_PUSH(&labels, (struct label){ source->text + entry.label, entry.label_len, 1 });
    }
    buf_free(&stored);
    labels_sort(&labels);
    trial->tokenizer.labels = labels;
    trial->tokenizer.names.frozen = true;
    trial->has_learnt = true;
}

static bool try_line(void *context, const char *line, size_t len, struct buf *stored,
                     size_t *reached)
{
    struct trial *trial = context;
    struct entry entry = entry_read(line, len, 0);
    *reached = entry.start;
    if (entry.kind != ENTRY_LINE || entry.number == NO_NUMBER || entry.number > trial->last_line)
        return false;
    *reached = len;
    if (skip_gaps(line, entry.body, len) == len)
        return false;
    bool ok = try_entry(trial, line, &entry, stored, reached);
    if (ok || trial->has_learnt)
        return ok;
    /* That costs a whole pass, so it waits until a line may need it. */
    learn_names(trial);
    return try_entry(trial, line, &entry, stored, reached);
}

static bool is_aside(void *context, const char *row, size_t len)
{
    (void)context;
    struct entry entry = entry_read(row, len, 0);
    if (entry.kind == ENTRY_LINE) /* with a label before its number, it is never a wrapped row */
        return entry.label_len > 0 && row[len - 1] != '\\';
    return entry.kind != ENTRY_NOTHING || entry.start < len;
}

static bool take_in_and_build(struct tool *tool, const struct source *source,
                              const struct intake_options *intake, struct listing_options *options,
                              struct programs *programs, struct srcmap *map, bool *has_directives)
{
    struct survey survey = survey_of(source);
    if (options->notation == UNSET && survey.settings.notation == UNSET)
        options->notation = (int)notation_detect(source, survey.basin_row, &tool->diag);
    bool in_article = intake->article || intake->picks.count > 0;
    options->labelled |= survey.has_labels && survey.starts_unnumbered && !in_article;
    options->labels_in_text = options->labelled;
    *has_directives = survey.has_directives;

    bool row_is_line = options->labelled || (!in_article && is_as_listed(&survey));
    struct tokenizer_options tokenizer_options = settings_resolve(&survey.settings, options);
    struct trial trial = { source, .last_line = survey.settings.verbatim ? UINT16_MAX : LAST_LINE };
    tokenizer_init(&trial.tokenizer, &tokenizer_options);
    trial.tokenizer.names.frozen = true;
    const struct language language = {
        .layout = row_is_line ? LAYOUT_LABELLED : LAYOUT_NUMBERED,
        .context = &trial,
        .try_line = try_line,
        .is_aside = is_aside,
    };
    struct text listing = { 0 };
    bool ok = intake_listing(tool, source, intake, &language, &listing);
    if (tokenizer_options.notation == NOTATION_BASIN)
        basin_drop_indents(&listing);
    if (ok) {
        struct proof proof = { tool, &listing, &language, .effort = 0 };
        struct listing_options proofread = *options;
        proofread.proof = &proof;
        programs_build(programs, &listing, &proofread, map, &tool->diag);
        proof_finish(&proof, intake, spectrum_typeface(&trial.tokenizer));
    }
    text_free(&listing);
    tokenizer_free(&trial.tokenizer);
    return ok;
}

bool listing_load(struct tool *tool, const struct source *source,
                  const struct intake_options *intake, const struct listing_options *options,
                  struct programs *programs, struct srcmap *map)
{
    struct listing_options own = *options;
    unsigned errors = tool->diag.errors;
    size_t first = programs->count;
    bool has_directives;
    bool ok = take_in_and_build(tool, source, intake, &own, programs, map, &has_directives);
    if (ok && tool->diag.errors == errors && programs->items[first].bytes.len == 0 &&
        !has_directives)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, source->name, "there is no program here");
    return ok && tool->diag.errors == errors;
}
