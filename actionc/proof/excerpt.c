/*
 * A change is judged by a parse, and a long listing with many slips cannot afford a whole one for
 * each. But all that a routine needs of an earlier one is its heading.
 */
#include <string.h>

#include "actionc/proof/checks.h"
#include "common/text/rows.h"

static bool starts_routine(const struct row *row)
{
    const char *word = row->chars + row->first;
    size_t len = word_length(word, row->last - row->first);
    const char *second = row->chars + row_skip_blanks(row, row->first + len);
    return is_word(word, len, "PROC") || (len > 0 && has_prefix(second, SIZE_MAX, "FUNC "));
}

/* These reach beyond the routine that holds them. */
static bool is_global(const struct row *row)
{
    return row_mentions(row, "MODULE") || row_mentions(row, "DEFINE") ||
           row_mentions(row, "INCLUDE");
}

static void keep(struct excerpt *excerpt, size_t from, size_t to)
{
    struct edit *last = excerpt->count > 0 ? &excerpt->items[excerpt->count - 1] : NULL;
    if (last != NULL && last->at + last->len == from)
        last->len += to - from;
    else
        VEC_PUSH(excerpt, (struct edit){ .at = from, .len = to - from });
}

void excerpt_round(const struct proof *proof, size_t at, struct excerpt *excerpt)
{
    /* Of the text before the first routine, of the last routine, and of the one in hand. */
    struct part {
        size_t start, heading_end;
        bool is_needed;
    } last = { 0, 0, true }, own = last;
    size_t len = text_len(proof->listing);
    size_t offset = 0;
    excerpt->count = 0;
    while (offset < len) {
        struct row row = row_at_offset(proof->listing, offset);
        if (starts_routine(&row)) {
            if (offset > at)
                break;
            keep(excerpt, last.start,
                 last.is_needed ? own.start : MAX(last.heading_end, last.start));
            last = own;
            own = (struct part){ offset, 0, false };
        }
        offset = MIN(offset + row.len + 1, len);
        own.is_needed |= is_global(&row);
        if (own.heading_end == 0 && memchr(row.chars, ')', strcspn(row.chars, ";\n")) != NULL)
            own.heading_end = offset;
    }
    keep(excerpt, last.start, offset);
}
