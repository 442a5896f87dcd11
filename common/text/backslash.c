#include "common/text/backslash.h"

#include <string.h>

#include "common/text/warnings.h"
#include "common/text/wrap.h"

bool ends_in_backslash(const struct row *row, const struct language *language)
{
    size_t count = 0;
    while (count < row->len && row->chars[row->len - 1 - count] == '\\')
        count++;
    return count % 2 == 1 && !row_stands_alone(row, language);
}

/* In a listing that was cut at a fixed column, a backslash there is the start of an escape. */
static size_t cutting_column(const struct text *text, const struct language *language)
{
    struct rows rows = rows_of(text);
    rows_drop_blanks(&rows);
    struct wrap wrap = wrap_measure(&rows, language);
    bool is_cut = false;
    for (size_t i = 1; i < rows.count && !is_cut && language->layout == LAYOUT_NUMBERED; i++) {
        const struct row *row = &rows.items[i];
        is_cut = !row_opens_line(row) && !row_stands_alone(row, language) &&
                 (!ends_in_backslash(row - 1, language) || row->chars[row->first] == '{');
    }
    VEC_FREE(&rows);
    return is_cut ? wrap.width : SIZE_MAX;
}

/* If all the rows that print has cut end in half an escape, they look like joined ones. */
static void warn_of_cut_escapes(const struct rows *rows, const struct language *language,
                                struct diag *diag)
{
    size_t widest = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (!row_stands_alone(&rows->items[i], language))
            widest = MAX(widest, row_width(&rows->items[i]));
    }
    for (size_t i = 1; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (row_width(row - 1) == widest &&
            (wrap_is_customary(widest) || row_has_odd_quotes(row - 1)) &&
            ends_in_backslash(row - 1, language) &&
            memchr(row[-1].chars, '\\', row[-1].len - 1) != NULL)
            diag_warn(diag, W_WRAPPED_ROW, text_span(rows->text, row->offset - 2, 1),
                      "this backslash joins two rows, but it may be half of an escape that was cut "
                      "at column %zu",
                      widest);
    }
}

bool unwrap_backslashes(const struct text *text, const struct language *language, struct diag *diag,
                        struct text *out)
{
    if (strstr(text_chars(text), "\\\n") == NULL)
        return false;
    enum {
        LOST_BLANKS = 2 /* which may be the rest of the escape */
    };
    struct rows rows = rows_of(text);
    size_t column = cutting_column(text, language);
    if (column == SIZE_MAX && language->layout == LAYOUT_NUMBERED)
        warn_of_cut_escapes(&rows, language, diag);
    for (size_t i = 0; i < rows.count; i++) {
        const struct row *row = &rows.items[i];
        if (ends_in_backslash(row, language) && i + 1 < rows.count &&
            row_width(row) + LOST_BLANKS < column)
            text_add_text(out, text, row->offset, row->len - 1);
        else
            rows_copy(&rows, row, 0, out);
    }
    VEC_FREE(&rows);
    return true;
}
