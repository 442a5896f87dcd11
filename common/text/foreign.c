#include "common/text/foreign.h"

#include <string.h>

#include "common/media/kind.h"
#include "common/media/tape.h"
#include "common/text/rows.h"
#include "common/text/vocabulary.h"
#include "common/zx80/image.h"

#define SNAPSHOT_48K 49179
#define SNAPSHOT_128K 131103

/* Some signatures are words, with which an article may start too. */
const char *foreign_by_signature(struct bytes file)
{
    enum {
        HEAD = 16
    };
    bool may_be_text =
        file.len > 0 && file.data[0] != '%' && file.data[0] != '{' && file.data[0] < 0x80;
    for (size_t i = 0; i < MIN(file.len, HEAD) && may_be_text; i++)
        may_be_text = file.data[i] >= ' ' || (file.data[i] >= '\t' && file.data[i] <= '\r');
    return may_be_text ? NULL : kind_by_signature(file);
}

const char *foreign_binary(const char *name, struct bytes file)
{
    struct diag silent = { 0 };
    struct zx80_image image;
    if (kind_by_signature(file) != NULL)
        return kind_by_signature(file);
    if (kind_by_ending(name) != NULL)
        return kind_by_ending(name);
    if (tape_recognises(file))
        return "a Spectrum tape";
    if (zx80_image_read(&image, name, file, &silent))
        return "a ZX80 program";
    return file.len == SNAPSHOT_48K || file.len == SNAPSHOT_128K ? "a Spectrum snapshot"
                                                                 : "a binary file";
}

/* The first that has the most rows with one of its words wins. */
static const struct dialect {
    const char *name;
    const char *tool; /* that builds it */
    bool is_numbered;
    const char *words;
} dialects[] = {
    { "ACTION!", "actionc", false, " PROC FUNC OD FI BYTE CARD MODULE " },
    { "Atari BASIC", NULL, true, " GRAPHICS SETCOLOR DRAWTO POSITION TRAP COLOR LOCATE XIO " },
    { "Spectrum BASIC", "zxtap", true, " BEEP BORDER PAPER INK BRIGHT CIRCLE " },
    { "ZX81 BASIC", NULL, true, " FAST SLOW UNPLOT SCROLL RAND " },
    { "BBC BASIC", NULL, true, " VDU ENDPROC GCOL ENVELOPE " },
};

static bool is_listed(const char *words, const char *word, size_t len)
{
    for (const char *at = words; at[1] != '\0'; at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, word, len) == 0 && at[1 + len] == ' ')
            return true;
    }
    return false;
}

/* Only capitals at the start of a statement count, and nothing in a string or a remark. */
static bool has_word_of(const struct row *row, const struct dialect *dialect)
{
    bool quoted = false;
    bool starts = true;
    for (size_t at = row->first, len; at < row->last; at += MAX(len, 1)) {
        const char *word = row->chars + at;
        len = word_length(word, row->last - at);
        quoted ^= *word == '"';
        if (!quoted && (is_word(word, len, "REM") || (*word == ';' && !dialect->is_numbered)))
            break;
        if (!quoted && starts && len > 1 && is_listed(dialect->words, word, len))
            return true;
        if (*word != ' ')
            starts =
                *word == ':' || is_word(word, len, "THEN") || (at == row->first && is_digit(*word));
    }
    return false;
}

bool foreign_note_language(const struct text *text, const char *builder, struct diag *diag)
{
    size_t counts[COUNT_OF(dialects)] = { 0 };
    struct span firsts[COUNT_OF(dialects)] = { 0 };
    size_t best = 0;
    for (size_t at = 0; at < text_len(text);) {
        struct row row = row_at_offset(text, at);
        at += row.len + 1;
        for (size_t i = 0; i < COUNT_OF(dialects); i++) {
            if (row_opens_line(&row) != dialects[i].is_numbered || !has_word_of(&row, &dialects[i]))
                continue;
            if (counts[i]++ == 0)
                firsts[i] = text_span(text, row.offset + row.first, row.last - row.first);
            best = counts[i] > counts[best] ? i : best;
        }
    }
    const struct dialect *dialect = &dialects[best];
    if (counts[best] == 0 || (dialect->tool != NULL && strcmp(dialect->tool, builder) == 0))
        return false;
    diag_note(diag, firsts[best], "this looks like %s, which %s builds", dialect->name,
              dialect->tool != NULL ? dialect->tool : "none of these tools");
    return true;
}
