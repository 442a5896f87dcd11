#include "zxtap/listing/load.h"

#include "zxtap/listing/directives.h"
#include "zxtap/listing/notation.h"

/* What must be known of a file before its rows can be joined. */
struct survey {
    struct settings settings;
    bool has_labels, has_directives, has_several_programs;
    bool starts_unnumbered;
};

static struct survey survey_of(const struct text *raw)
{
    struct survey survey = { .settings = DEFAULT_SETTINGS };
    struct diag silent = { 0 };
    bool has_lines = false;
    for (size_t at = 0; at < text_len(raw);) {
        struct entry entry = entry_read(text_chars(raw), text_len(raw), at);
        at = entry.end + 1;
        survey.has_labels |= entry.label_len > 0;
        if (entry.kind == ENTRY_DIRECTIVE) {
            survey.has_several_programs |= directive_starts_program(raw, &entry);
            survey.has_directives = true;
            directive_read_setting(&survey.settings, raw, &entry, &silent);
        } else if (entry.kind == ENTRY_LINE && !has_lines) {
            has_lines = true;
            survey.starts_unnumbered = entry.number == NO_NUMBER;
        }
    }
    return survey;
}

/* The tokenizer that the intake tries its readings on. Most listings never need it. */
struct trial {
    const struct text *raw;
    struct tokenizer_options options;
    bool is_ready;
    struct tokenizer tokenizer;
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
static void prepare_trial(struct trial *trial)
{
    const char *text = text_chars(trial->raw);
    struct buf stored = { 0 };
    tokenizer_init(&trial->tokenizer, &trial->options);
    for (size_t at = 0; at < text_len(trial->raw);) {
        struct entry entry = entry_read(text, text_len(trial->raw), at);
        at = entry.end + 1;
        size_t reached;
        if (entry.kind == ENTRY_LINE)
            try_entry(trial, text, &entry, &stored, &reached);
        if (entry.label_len > 0)
            VEC_PUSH(&trial->tokenizer.labels,
                     (struct label){ text + entry.label, entry.label_len, 1 });
        stored.len = 0;
    }
    buf_free(&stored);
    labels_sort(&trial->tokenizer.labels);
    trial->tokenizer.names.frozen = true;
    trial->is_ready = true;
}

static bool try_line(void *context, const char *line, size_t len, struct buf *stored,
                     size_t *reached)
{
    struct trial *trial = context;
    if (!trial->is_ready)
        prepare_trial(trial);
    struct entry entry = entry_read(line, len, 0);
    *reached = entry.start;
    if (entry.kind != ENTRY_LINE || entry.number == NO_NUMBER || entry.number > LAST_LINE)
        return false;
    *reached = len;
    return skip_gaps(line, entry.body, len) < len &&
           try_entry(trial, line, &entry, stored, reached);
}

static bool is_aside(void *context, const char *row, size_t len)
{
    (void)context;
    struct entry entry = entry_read(row, len, 0);
    if (entry.kind == ENTRY_LINE) /* with a label before its number, it is never a wrapped row */
        return entry.label_len > 0 && row[len - 1] != '\\';
    return entry.kind != ENTRY_NOTHING || entry.start < len;
}

static bool take_in(struct tool *tool, const struct source *source,
                    const struct intake_options *intake, struct listing_options *options,
                    struct text *listing, bool *has_directives)
{
    struct text raw = { 0 };
    text_add_span(&raw, (struct span){ source, 0, source->len });
    struct survey survey = survey_of(&raw);
    if (options->notation == UNSET && survey.settings.notation == UNSET)
        options->notation = (int)notation_detect(source, &tool->diag);
    bool in_article = intake->article || intake->picks.count > 0;
    options->labelled |= survey.has_labels && survey.starts_unnumbered && !in_article;
    options->labels_in_text = options->labelled;
    *has_directives = survey.has_directives;

    /* Rows are joined by the order of their numbers, which these listings do not keep. */
    bool row_is_line = options->labelled ||
                       (!in_article && (survey.settings.verbatim || survey.has_several_programs));
    struct trial trial = { &raw, settings_resolve(&survey.settings, options), .is_ready = false };
    const struct language language = {
        .layout = row_is_line ? LAYOUT_LABELLED : LAYOUT_NUMBERED,
        .context = &trial,
        .try_line = try_line,
        .is_aside = is_aside,
    };
    bool ok = intake_listing(tool, source, intake, &language, listing);
    if (trial.options.notation == NOTATION_BASIN)
        basin_drop_indents(listing);
    tokenizer_free(&trial.tokenizer);
    text_free(&raw);
    return ok;
}

bool listing_load(struct tool *tool, const struct source *source,
                  const struct intake_options *intake, const struct listing_options *options,
                  struct programs *programs, struct srcmap *map)
{
    struct listing_options own = *options;
    struct text listing = { 0 };
    unsigned errors = tool->diag.errors;
    size_t first = programs->count;
    bool has_directives;
    bool ok = take_in(tool, source, intake, &own, &listing, &has_directives);
    if (ok)
        programs_build(programs, &listing, &own, map, &tool->diag);
    if (ok && tool->diag.errors == errors && programs->items[first].bytes.len == 0 &&
        !has_directives)
        diag_file_error(&tool->diag, STATUS_BAD_INPUT, source->name, "there is no program here");
    text_free(&listing);
    return ok && tool->diag.errors == errors;
}
