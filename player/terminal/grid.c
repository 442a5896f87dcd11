#include "player/terminal/grid.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"

#define NO_COLOR UINT32_MAX

void grid_reset(struct grid *grid, unsigned columns, unsigned rows, uint32_t paper)
{
    size_t count = (size_t)columns * rows;
    *grid = (struct grid){ columns, rows, memory_resize(grid->cells, count * sizeof *grid->cells) };
    for (size_t i = 0; i < count; i++)
        grid->cells[i] = (struct cell){ ' ', paper, paper };
}

void grid_write(struct grid *grid, unsigned row, const struct page *page)
{
    for (unsigned line = 0; line < page->rows && row + line < grid->rows; line++) {
        for (unsigned column = 0; column < grid->columns; column++) {
            struct cell *cell = grid_cell(grid, column, row + line);
            *cell = (struct cell){ .character = ' ' };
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

void grid_update(struct grid *shown, const struct grid *wanted, bool true_color, struct buf *codes)
{
    if (shown->columns != wanted->columns || shown->rows != wanted->rows)
        grid_reset(shown, wanted->columns, wanted->rows, NO_COLOR);
    uint32_t ink = NO_COLOR;
    uint32_t paper = NO_COLOR;
    for (unsigned row = 0; row < wanted->rows; row++) {
        bool in_place = false;
        for (unsigned column = 0; column < wanted->columns; column++) {
            const struct cell *cell = grid_cell(wanted, column, row);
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

void grid_free(struct grid *grid)
{
    free(grid->cells);
    *grid = (struct grid){ 0 };
}
