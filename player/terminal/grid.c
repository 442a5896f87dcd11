/*
 * A terminal's cells: the codes that update them, and cutting them down to the rows that there are.
 */
#include "player/terminal/terminal.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"

#define NO_COLOR UINT32_MAX

void grid_reset(struct terminal_grid *grid, unsigned columns, unsigned rows, uint32_t paper)
{
    size_t count = (size_t)columns * rows;
    *grid = (struct terminal_grid){ columns, rows,
                                    memory_resize(grid->cells, count * sizeof *grid->cells) };
    for (size_t i = 0; i < count; i++)
        grid->cells[i] = (struct terminal_cell){ ' ', paper, paper };
}

void grid_write(struct terminal_grid *grid, unsigned row, const struct overlay_page *page)
{
    for (unsigned line = 0; line < page->rows && row + line < grid->rows; line++) {
        for (unsigned column = 0; column < grid->columns; column++) {
            struct terminal_cell *cell = grid_cell(grid, column, row + line);
            *cell = (struct terminal_cell){ .character = ' ' };
            if (column < page->columns && page->cells[line][column].character != 0) {
                cell->character = page->cells[line][column].character;
                cell->ink = page->cells[line][column].ink;
            }
        }
    }
}

/* A wrong hue shows more than a wrong brightness: a dull red must not turn brown. */
static int color_distance(const unsigned a[3], const int b[3])
{
    int red = (int)a[0] - b[0];
    int green = (int)a[1] - b[1];
    int blue = (int)a[2] - b[2];
    int light = (3 * red + 6 * green + blue) / 10;
    return light * light + 3 * ((red - light) * (red - light) + (blue - light) * (blue - light));
}

/* The nearest of xterm's 6x6x6 colours, or of its greys. */
static unsigned nearest_of_256(const unsigned rgb[3])
{
    static const int levels[] = { 0, 95, 135, 175, 215, 255 };
    enum {
        FIRST_COLOR = 16,
        FIRST_GREY = 232
    };
    unsigned nearest = 0;
    int least = INT32_MAX;
    for (unsigned index = FIRST_COLOR; index < 256; index++) {
        unsigned cube = index - FIRST_COLOR;
        int grey = 8 + 10 * ((int)index - FIRST_GREY);
        int color[3] = { grey, grey, grey };
        for (int part = 2; part >= 0 && index < FIRST_GREY; part--, cube /= 6)
            color[part] = levels[cube % 6];
        int distance = color_distance(rgb, color);
        if (distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

static void set_color(int layer, uint32_t color, uint32_t *current, bool true_color,
                      struct buf *codes)
{
    const unsigned rgb[3] = { color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF };
    if (color == *current)
        return;
    if (true_color)
        buf_printf(codes, "\033[%d;2;%u;%u;%um", layer, rgb[0], rgb[1], rgb[2]);
    else
        buf_printf(codes, "\033[%d;5;%um", layer, nearest_of_256(rgb));
    *current = color;
}

void grid_update(struct terminal_grid *shown, const struct terminal_grid *wanted, bool true_color,
                 struct buf *codes)
{
    if (shown->columns != wanted->columns || shown->rows != wanted->rows)
        grid_reset(shown, wanted->columns, wanted->rows, NO_COLOR);
    uint32_t ink = NO_COLOR;
    uint32_t paper = NO_COLOR;
    for (unsigned row = 0; row < wanted->rows; row++) {
        bool in_place = false;
        for (unsigned column = 0; column < wanted->columns; column++) {
            const struct terminal_cell *cell = grid_cell(wanted, column, row);
            bool changed = memcmp(cell, grid_cell(shown, column, row), sizeof *cell) != 0;
            if (changed && !in_place)
                buf_printf(codes, "\033[%u;%uH", row + 1, column + 1);
            in_place = changed;
            if (!changed)
                continue;
            if (cell->character != ' ')
                set_color(38, cell->ink, &ink, true_color, codes);
            set_color(48, cell->paper, &paper, true_color, codes);
            utf8_write(codes, cell->character);
            *grid_cell(shown, column, row) = *cell;
        }
    }
}

void grid_free(struct terminal_grid *grid)
{
    free(grid->cells);
    *grid = (struct terminal_grid){ 0 };
}

/* Cutting rows off without losing their text */

/* Across an empty row: the terminal's own black, the border, the paper, and back. */
#define MOST_EDGES 4
#define MARGIN_ROWS 4

struct column_range {
    unsigned start, len;
};

static bool is_text(const struct terminal_cell *cell)
{
    return cell->character > ' ' && cell->character < FIRST_GRAPHIC;
}

/* From the row's first character to its last. */
static struct column_range find_text(const struct terminal_grid *grid, unsigned row)
{
    struct column_range text = { 0 };
    for (unsigned column = 0; column < grid->columns; column++) {
        if (!is_text(grid_cell(grid, column, row)))
            continue;
        if (text.len == 0)
            text.start = column;
        text.len = column + 1 - text.start;
    }
    return text;
}

static bool is_empty(const struct terminal_grid *grid, unsigned row)
{
    const struct terminal_cell *cells = grid_cell(grid, 0, row);
    unsigned edges = 0;
    for (unsigned column = 0; column < grid->columns; column++) {
        if (cells[column].character != ' ')
            return false;
        edges += column > 0 && cells[column].paper != cells[column - 1].paper;
    }
    return edges <= MOST_EDGES;
}

/* How many columns are empty at the row's left or right end. */
static unsigned margin_width(const struct terminal_grid *grid, unsigned row, bool right)
{
    const struct terminal_cell *cells = grid_cell(grid, 0, row);
    unsigned len = 0;
    while (len < grid->columns && cells[right ? grid->columns - 1 - len : len].character == ' ')
        len++;
    return len;
}

/* Counts rows in from the top or the bottom. */
static unsigned row_from_edge(const struct terminal_grid *grid, unsigned depth, bool bottom)
{
    return bottom ? grid->rows - 1 - depth : depth;
}

static bool replace_empty_row(struct terminal_grid *grid, const struct terminal_cell *cells,
                              bool bottom)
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
static void write_in_margin(struct terminal_grid *grid, const struct terminal_cell *cells,
                            struct column_range text, bool bottom)
{
    struct terminal_cell *place = grid_cell(grid, text.start, row_from_edge(grid, 0, bottom));
    for (unsigned choice = 2 * MIN(MARGIN_ROWS, grid->rows); choice-- > 0;) {
        unsigned row = row_from_edge(grid, choice / 2, bottom);
        bool right = choice % 2 != 0;
        if (margin_width(grid, row, right) >= text.len)
            place = grid_cell(grid, right ? grid->columns - text.len : 0, row);
    }
    memcpy(place, cells + text.start, text.len * sizeof *cells);
}

static void bring_in(struct terminal_grid *grid, const struct terminal_grid *whole, unsigned row,
                     bool bottom)
{
    const struct terminal_cell *cells = grid_cell(whole, 0, row);
    struct column_range text = find_text(whole, row);
    if (text.len > 0 && !replace_empty_row(grid, cells, bottom))
        write_in_margin(grid, cells, text, bottom);
}

void fit_rows(struct terminal_grid *grid, unsigned rows, const struct terminal_grid *whole,
              unsigned first)
{
    grid_reset(grid, whole->columns, rows, 0);
    memcpy(grid->cells, grid_cell(whole, 0, first),
           (size_t)rows * whole->columns * sizeof *grid->cells);
    for (unsigned row = first + rows; row < whole->rows; row++)
        bring_in(grid, whole, row, true);
    for (unsigned row = first; row-- > 0;)
        bring_in(grid, whole, row, false);
}

unsigned fit_find_room(const struct terminal_grid *grid, unsigned rows)
{
    for (unsigned row = grid->rows, empty = 0; row-- > 0;) {
        empty = is_empty(grid, row) ? empty + 1 : 0;
        if (empty >= rows)
            return row;
    }
    return 0;
}
