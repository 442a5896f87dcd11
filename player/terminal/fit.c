#include "player/terminal/fit.h"

#include <string.h>

/* Across an empty row: the terminal's own black, the border, the paper, and back. */
#define MOST_EDGES 4
#define MARGIN_ROWS 4

struct stretch {
    unsigned start, len;
};

static bool is_text(const struct cell *cell)
{
    return cell->character > ' ' && cell->character < FIRST_GRAPHIC;
}

/* From the row's first character to its last. */
static struct stretch find_text(const struct grid *grid, unsigned row)
{
    struct stretch text = { 0 };
    for (unsigned column = 0; column < grid->columns; column++) {
        if (!is_text(grid_cell(grid, column, row)))
            continue;
        if (text.len == 0)
            text.start = column;
        text.len = column + 1 - text.start;
    }
    return text;
}

static bool is_empty(const struct grid *grid, unsigned row)
{
    const struct cell *cells = grid_cell(grid, 0, row);
    unsigned edges = 0;
    for (unsigned column = 0; column < grid->columns; column++) {
        if (cells[column].character != ' ')
            return false;
        edges += column > 0 && cells[column].paper != cells[column - 1].paper;
    }
    return edges <= MOST_EDGES;
}

/* How many columns are empty at the row's left or right end. */
static unsigned margin_width(const struct grid *grid, unsigned row, bool right)
{
    const struct cell *cells = grid_cell(grid, 0, row);
    unsigned len = 0;
    while (len < grid->columns && cells[right ? grid->columns - 1 - len : len].character == ' ')
        len++;
    return len;
}

/* Counts rows in from the top or the bottom. */
static unsigned row_from_edge(const struct grid *grid, unsigned depth, bool bottom)
{
    return bottom ? grid->rows - 1 - depth : depth;
}

static bool replace_empty_row(struct grid *grid, const struct cell *cells, bool bottom)
{
    size_t size = grid->columns * sizeof *cells;
    for (unsigned depth = 0; depth < grid->rows; depth++) {
        unsigned row = row_from_edge(grid, depth, bottom);
        if (!is_empty(grid, row))
            continue;
        if (bottom)
            memmove(grid_cell(grid, 0, row), grid_cell(grid, 0, row + 1), depth * size);
        else
            memmove(grid_cell(grid, 0, 1), grid_cell(grid, 0, 0), depth * size);
        memcpy(grid_cell(grid, 0, row_from_edge(grid, 0, bottom)), cells, size);
        return true;
    }
    return false;
}

/* With no margin wide enough, the text covers the picture's outermost row. */
static void write_in_margin(struct grid *grid, const struct cell *cells, struct stretch text,
                            bool bottom)
{
    struct cell *place = grid_cell(grid, text.start, row_from_edge(grid, 0, bottom));
    for (unsigned choice = 2 * MIN(MARGIN_ROWS, grid->rows); choice-- > 0;) {
        unsigned row = row_from_edge(grid, choice / 2, bottom);
        bool right = choice % 2 != 0;
        if (margin_width(grid, row, right) >= text.len)
            place = grid_cell(grid, right ? grid->columns - text.len : 0, row);
    }
    memcpy(place, cells + text.start, text.len * sizeof *cells);
}

static void bring_in(struct grid *grid, const struct grid *whole, unsigned row, bool bottom)
{
    const struct cell *cells = grid_cell(whole, 0, row);
    struct stretch text = find_text(whole, row);
    if (text.len > 0 && !replace_empty_row(grid, cells, bottom))
        write_in_margin(grid, cells, text, bottom);
}

void fit_rows(struct grid *grid, unsigned rows, const struct grid *whole, unsigned first)
{
    grid_reset(grid, whole->columns, rows, 0);
    memcpy(grid->cells, grid_cell(whole, 0, first),
           (size_t)rows * whole->columns * sizeof *grid->cells);
    for (unsigned row = first + rows; row < whole->rows; row++)
        bring_in(grid, whole, row, true);
    for (unsigned row = first; row-- > 0;)
        bring_in(grid, whole, row, false);
}

unsigned fit_find_room(const struct grid *grid, unsigned rows)
{
    for (unsigned row = grid->rows, empty = 0; row-- > 0;) {
        empty = is_empty(grid, row) ? empty + 1 : 0;
        if (empty >= rows)
            return row;
    }
    return 0;
}
