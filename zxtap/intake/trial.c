#include "zxtap/intake/trial.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/charset/spectrum.h"
#include "common/text/build.h"
#include "zxtap/listing/entry.h"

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

/* As LIST shows it: a graphic takes one cell, and a colour code none. */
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

void trial_init(struct trial *trial, const struct source *source,
                const struct tokenizer_options *options, long last_line)
{
    *trial = (struct trial){ source, .last_line = last_line };
    tokenizer_init(&trial->tokenizer, options);
    trial->tokenizer.names.frozen = true;
}

struct language trial_language(struct trial *trial, enum line_layout layout)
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

void spectrum_trial_free(struct trial *trial)
{
    tokenizer_free(&trial->tokenizer);
}
