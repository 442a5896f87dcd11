/*
 * Puts the columns of a BASIC listing under each other. A second column shows as lines that start
 * in mid-row, right of a gutter that is blank in all the rows round them:
 *
 *     10 REM DICE            50 PRINT N
 *     20 FOR I=1 TO 3        60 NEXT I
 *     30 LET N=INT (RND*6)
 */
#include "common/text/article.h"

#include <string.h>

#include "common/base/utf8.h"

#define TAB_STOP 8
#define NARROWEST_COLUMN 8
#define WIDEST_PAGE 400 /* bytes */
#define NUMBER_FIELD 4  /* numbers may be set flush right in so many columns */

static size_t next_column(size_t column, char c)
{
    return c == '\t' ? (column / TAB_STOP + 1) * TAB_STOP : column + !utf8_is_continuation(c);
}

/* The byte at which the column starts, or the row's length. */
static size_t offset_of(const struct row *row, size_t wanted)
{
    size_t at = 0;
    for (size_t column = 0;
         at < row->len && (column < wanted || utf8_is_continuation(row->chars[at])); at++)
        column = next_column(column, row->chars[at]);
    return at;
}

static struct row part_from(const struct rows *rows, const struct row *row, size_t at)
{
    return row_at_offset(rows->text, row->offset + at);
}

/* The column of the first line that starts in mid-row, after a wide gap; or 0. */
static size_t find_second_line(const struct rows *rows, const struct row *row,
                               const struct language *language)
{
    for (size_t at = 0, column = 0; at < row->last && row->len < WIDEST_PAGE; at++) {
        const char *c = row->chars + at;
        if (column >= NARROWEST_COLUMN && at > row->first && is_digit(*c) &&
            (c[-1] == '\t' || (c[-1] == ' ' && c[-2] == ' '))) {
            struct row rest = part_from(rows, row, at);
            if (row_classify(&rest, language) == ROW_LINE)
                return column;
        }
        column = next_column(column, row->chars[at]);
    }
    return 0;
}

/* Whether the row has only blanks just left of the column. */
static bool has_gutter(const struct row *row, size_t column)
{
    size_t at = offset_of(row, column);
    return at >= row->last || is_blank(row->chars[at - 1]);
}

/* The rows that have a second column. */
struct column_block {
    size_t first, end; /* rows */
    size_t column;
    size_t lines, rows; /* that start right of it */
};

static bool is_line_at(const struct rows *rows, const struct row *row, size_t column,
                       const struct language *language)
{
    struct row part = part_from(rows, row, offset_of(row, column));
    return !row_is_blank(&part) && part.first <= NUMBER_FIELD &&
           row_classify(&part, language) <= ROW_DAMAGED;
}

/* A block ends with the last paragraph that has a line in it, on either side of the gutter. */
static struct column_block measure_block(const struct rows *rows, size_t earliest, size_t start,
                                         size_t column, const struct language *language)
{
    struct column_block block = { start, start, column, 0, 0 };
    while (block.first > earliest && !row_is_blank(&rows->items[block.first - 1]) &&
           has_gutter(&rows->items[block.first - 1], column) &&
           row_classify(&rows->items[block.first - 1], language) != ROW_WORDS)
        block.first--;
    bool has_line = false;
    for (size_t i = start; i < rows->count && has_gutter(&rows->items[i], column); i++) {
        const struct row *row = &rows->items[i];
        bool is_right = is_line_at(rows, row, column, language);
        bool is_text = !row_is_blank(row) && !is_right && row_starts_sentence(row) &&
                       row_classify(row, language) == ROW_WORDS;
        if (is_text || strncmp(row->chars, "```", 3) == 0)
            break;
        block.lines += is_right;
        block.rows += offset_of(row, column) < row->last;
        has_line =
            !row_is_blank(row) && (has_line || is_right || is_line_at(rows, row, 0, language));
        block.end = has_line ? i + 1 : block.end;
    }
    return block;
}

/* Where the right column starts, if its numbers end as far into it as those of the left one do. */
static size_t aligned_column(const struct rows *rows, struct column_block block, struct row right,
                             size_t number)
{
    size_t digits;
    row_number(&right, &digits);
    for (size_t i = block.first, end; i < block.end; i++) {
        const struct row *left = &rows->items[i];
        if (left->first > 0 && row_opens_line(left) && row_number(left, &end) >= 0 &&
            left->chars[end] == ' ' && end <= NUMBER_FIELD)
            return MIN(number + digits - end, number);
    }
    return number;
}

/* Wrapped rows of the right column may start left of its first number. */
static struct column_block find_block(const struct rows *rows, size_t earliest, size_t start,
                                      const struct language *language)
{
    const struct row *row = &rows->items[start];
    size_t number = find_second_line(rows, row, language);
    struct column_block best = { 0 };
    for (size_t back = 0; number > 0 && back < NUMBER_FIELD && has_gutter(row, number - back);
         back++) {
        struct column_block block = measure_block(rows, earliest, start, number - back, language);
        best = block.end > best.end ? block : best;
    }
    if (best.lines == 0)
        return (struct column_block){ 0 };
    size_t aligned =
        aligned_column(rows, best, part_from(rows, row, offset_of(row, number)), number);
    if (aligned < best.column && has_gutter(row, aligned) &&
        measure_block(rows, earliest, start, aligned, language).end == best.end)
        best.column = aligned;
    /* One row alone is two lines if its number is the highest, or if only its left part parses. */
    struct row right = part_from(rows, row, offset_of(row, best.column));
    struct row left = *row;
    left.len = right.offset - row->offset;
    bool is_highest = best.end > best.first + 1;
    for (size_t i = best.first; i < best.end; i++)
        is_highest &= !row_opens_line(&rows->items[i]) ||
                      row_number(&rows->items[i], NULL) < row_number(&right, NULL);
    bool is_plain =
        best.rows > 1 || is_highest || (!row_parses(row, language) && row_parses(&left, language));
    return is_plain ? best : (struct column_block){ 0 };
}

static void copy_block(const struct rows *rows, struct column_block block,
                       const struct language *language, struct text *out)
{
    struct text right = { 0 };
    for (size_t i = block.first; i < block.end; i++) {
        const struct row *row = &rows->items[i];
        size_t cut = offset_of(row, block.column);
        size_t len = cut;
        while (len > 0 && is_blank(row->chars[len - 1]))
            len--;
        text_add_text(out, rows->text, row->offset, len);
        text_add_char(out, '\n');
        row_copy(rows->text, row, cut, &right);
    }
    if (!columns_unfold(&right, language, out))
        text_add_text(out, &right, 0, text_len(&right));
    text_free(&right);
}

bool columns_unfold(const struct text *text, const struct language *language, struct text *out)
{
    struct rows rows = rows_of(text);
    size_t copied = 0;
    for (size_t i = 0; i < rows.count; i++) {
        struct column_block block = find_block(&rows, copied, i, language);
        if (block.end == 0)
            continue;
        for (; copied < block.first; copied++)
            row_copy(text, &rows.items[copied], 0, out);
        copy_block(&rows, block, language, out);
        copied = block.end;
        i = copied - 1;
    }
    bool has_columns = copied > 0;
    for (; has_columns && copied < rows.count; copied++)
        row_copy(text, &rows.items[copied], 0, out);
    VEC_FREE(&rows);
    return has_columns;
}
