/*
 * Compute! cut its lines at a column, but moved braces that did not fit to the next row. That
 * leaves a short row, which the joiner would take for one that has lost its last blanks:
 *
 *     10 PRINT "{CLEAR}WELCOME TO THE CAVE,
 *     ADVENTURER.{DOWN}YOU ARE LOST.             no blank has been lost here
 *     {3 DOWN}PRESS START"
 *
 * So such rows are filled out with a character that stands for nothing, while they are joined.
 */
#include "ataritok/basic/notation.h"

#include "common/text/joiner.h"

#define MOST_MISFITS 5 /* one in so many other rows may be narrower than the column */

static bool is_continued(const struct rows *rows, size_t index)
{
    const struct row *next = rows->items + index + 1;
    return index + 1 < rows->count && !row_is_blank(next - 1) && !row_is_blank(next) &&
           !row_opens_line(next);
}

/* The room that the row has left, if the braces below it are wider than that; or 0. */
static size_t room_before_braces(const struct rows *rows, size_t index, size_t column)
{
    const struct row *row = &rows->items[index];
    if (!is_continued(rows, index) || *row_body(row + 1) != '{' || row_width(row) >= column)
        return 0;
    size_t room = column - row_width(row);
    return room <= strcspn(row_body(row + 1), "}\n") + 1 ? room : 0;
}

static bool ends_inside_braces(const struct row *row)
{
    size_t at = row->last;
    while (at > row->first && row->chars[at - 1] != '{' && row->chars[at - 1] != '}')
        at--;
    return at > row->first && row->chars[at - 1] == '{';
}

/* The column, if the page cuts at one and keeps its braces whole; or 0. */
static size_t find_column(const struct rows *rows)
{
    size_t counts[WRAP_WIDEST + 1] = { 0 }, column = 0, others = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (!is_continued(rows, i))
            continue;
        if (ends_inside_braces(&rows->items[i]))
            return 0;
        size_t width = MIN(row_width(&rows->items[i]), WRAP_WIDEST);
        bool is_other = *row_body(&rows->items[i + 1]) != '{';
        others += is_other;
        counts[width] += is_other;
        column = counts[width] > counts[column] ? width : column;
    }
    return (others - counts[column]) * MOST_MISFITS <= others ? column : 0;
}

/*
 * One blank at a cut is common on a page that knows nothing of braces, and so proves nothing. If
 * no row shows more, those breaks are ambiguous. Returns whether it has filled any row.
 */
static bool fill_rows(const struct rows *rows, struct unwrapping *job, struct text *out)
{
    size_t column = job->stated.is_stated ? job->stated.width : find_column(rows), count = 0;
    bool is_shown = false;
    for (size_t i = 0; i < rows->count; i++) {
        size_t room = room_before_braces(rows, i, column);
        count += room > 0;
        is_shown |=
            room > 1 || (i > 0 && has_prefix(row_body(&rows->items[i]), SIZE_MAX, "{SPACE}"));
    }
    if (count == 0 || (job->stated.is_stated && !is_shown))
        return false;
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        size_t room = room_before_braces(rows, i, column);
        if (room > 0 && !is_shown)
            ambiguity_add(job, rows, row + 1, (struct ambiguity){ .other = " " });
        text_add_text(out, rows->text, row->offset, row->len);
        while (room-- > 0)
            text_add_as(out, text_span(rows->text, row->offset + row->len, 0), FILLER);
        text_add_char(out, '\n');
    }
    return true;
}

bool ataritok_join_any_rows(const struct text *text, const struct language *language,
                            struct unwrapping *job, struct text *out)
{
    struct text filled = { 0 }, joined = { 0 };
    struct rows rows = strchr(text_chars(text), '{') != NULL ? rows_of(text) : (struct rows){ 0 };
    bool is_filled = fill_rows(&rows, job, &filled);
    VEC_FREE(&rows);
    if (!is_filled)
        return unwrap_basic(text, language, job, out);
    const struct text *lines = unwrap_basic(&filled, language, job, &joined) ? &joined : &filled;
    for (size_t at = 0; at < text_len(lines);) {
        const char *next = strstr(text_chars(lines) + at, FILLER);
        size_t end = next != NULL ? (size_t)(next - text_chars(lines)) : text_len(lines);
        text_add_text(out, lines, at, end - at);
        at = end + strlen(FILLER);
    }
    text_free(&filled);
    text_free(&joined);
    return true;
}
