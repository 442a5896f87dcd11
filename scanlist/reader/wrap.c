/*
 * Joins the rows of a line. A screen or a printer breaks every long line at one column, so there
 * the grid tells exactly how many blanks a break hides:
 *
 *     |  10 PRINT "PRESS ANY KEY TO    |      the row ends 4 cells short
 *     | GO"                            |      and the next starts 1 cell in: 5 blanks
 *
 * An editor breaks lines where it suits the page. Such a break may stand for a blank or for
 * nothing, which is left to the decoder.
 */
#include "scanlist/reader/lines.h"

#include <math.h>

/* The middles of the first and last cells of a column of print. */
struct margins {
    float left, right;
    bool are_exact;
};

static bool is_near(const struct print *print, const struct printed_line *a,
                    const struct printed_line *b)
{
    return fabsf(a->rows.items[0].left - b->rows.items[0].left) < 6 * print_pitch(print) &&
           fabsf(a->rows.items[0].base - b->rows.items[0].base) < 40 * print->face.leading;
}

static bool is_screen_width(long cells)
{
    return cells == 32 || cells == 38 || cells == 40;
}

static struct margins find_margins(const struct print *print, const struct printed_line *line)
{
    VEC(float) lefts = { 0 }, rights = { 0 };
    float pitch = print->face.pitch, furthest = 0;
    for (size_t i = 0; i < print->lines.count; i++) {
        const struct printed_line *other = &print->lines.items[i];
        for (size_t row = 0; row < other->rows.count && is_near(print, line, other); row++) {
            if (row > 0) {
                VEC_PUSH(&lefts, other->rows.items[row].left);
                VEC_PUSH(&rights, other->rows.items[row - 1].right);
            }
            furthest = MAX(furthest, other->rows.items[row].right);
        }
    }
    struct margins margins = { quantile(lefts.items, lefts.count, 0.3F),
                               quantile(rights.items, rights.count, 0.7F), false };
    size_t full = 0;
    for (size_t i = 0; i < rights.count; i++)
        full += fabsf(rights.items[i] - margins.right) < pitch / 2;
    if (rights.count < 4) /* too few to show the margin, which a row that fits may reach */
        margins.right = MAX(margins.right, furthest);
    margins.are_exact = is_screen_width(lroundf((margins.right - margins.left) / pitch) + 1)
                            ? 2 * full >= rights.count || rights.count < 4
                            : rights.count >= 4 && 10 * full >= 7 * rights.count;
    VEC_FREE(&lefts);
    VEC_FREE(&rights);
    return margins;
}

/* Whether the cell is part of the row. At a margin that is known, the grid says so. */
static bool is_inside(const struct cell *cell, float from, float to, float pitch)
{
    return cell->width == 0 || (cell->x > from - pitch / 2 && cell->x < to + pitch / 2);
}

struct cells wrap_join(struct print *print, const struct printed_line *line)
{
    struct cells cells = { 0 };
    float pitch = print_pitch(print), end = 0;
    struct margins margins = { 0 };
    size_t inside_end = 0;
    if (line->rows.count > 1 && print->face.pitch > 0)
        margins = find_margins(print, line);
    for (size_t r = 0; r < line->rows.count; r++) {
        const struct line_row *row = &line->rows.items[r];
        float from = r == 0 ? 0 : margins.are_exact ? MIN(margins.left, row->left) : row->left;
        float to = r + 1 == line->rows.count ? INFINITY
                   : margins.are_exact       ? MAX(margins.right, row->right)
                                             : row->right;
        bool is_started = r == 0;
        for (size_t i = 0; i < row->cells.count; i++) {
            struct cell *cell = row->cells.items[i];
            if (!is_inside(cell, from, to, pitch))
                continue;
            long blanks =
                lroundf((margins.right - end) / pitch) + lroundf((cell->x - margins.left) / pitch);
            if (!is_started && (!margins.are_exact || blanks < 0))
                print_add_blank(print, &cells, CELL_GAP);
            for (; !is_started && margins.are_exact && blanks > 0; blanks--)
                print_add_blank(print, &cells, CELL_BLANK);
            is_started = true;
            end = cell->width > 0 ? cell->x : end;
            VEC_PUSH(&cells, cell);
            if (cell_is_character(cell) ||
                (r > 0 && margins.are_exact && cell->x <= MIN(to, row->right) && !cell->is_rule))
                inside_end = cells.count;
        }
    }
    bool is_begun = false;
    for (size_t i = 0; i < inside_end; i++) {
        cells.items[i]->is_inside = is_begun && i + 1 < inside_end;
        is_begun |= cell_is_character(cells.items[i]);
    }
    return cells;
}
