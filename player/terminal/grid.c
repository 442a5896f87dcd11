#include "player/terminal/grid.h"

#include <string.h>

#include "common/base/escape.h"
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

void grid_write(struct grid *grid, unsigned row, const char *text)
{
    struct buf line = { 0 };
    for (; *text != '\0' && row < grid->rows; row++) {
        size_t len = strcspn(text, "\n");
        line.len = 0;
        escape_terminal(&line, text, len);
        text += len + (text[len] != '\0');
        for (size_t column = 0, at = 0; column < grid->columns; column++) {
            struct cell cell = { ' ', 0xFFFFFF, 0 };
            if (at < line.len)
                at += utf8_read(buf_str(&line) + at, line.len - at, &cell.character);
            *grid_cell(grid, (unsigned)column, row) = cell;
        }
    }
    buf_free(&line);
}

/* The nearest of xterm's 6x6x6 colours, or of its greys. */
static unsigned nearest_of_256(const unsigned rgb[3])
{
    unsigned low = MIN(rgb[0], MIN(rgb[1], rgb[2]));
    unsigned high = MAX(rgb[0], MAX(rgb[1], rgb[2]));
    if (high - low < 12 && low >= 4 && high < 247)
        return 232 + MIN((low + high) / 2 - 3, 239) / 10;
    unsigned index = 0;
    for (int i = 0; i < 3; i++)
        index = index * 6 + (rgb[i] < 48 ? 0 : rgb[i] < 115 ? 1 : (rgb[i] - 35) / 40);
    return 16 + index;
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
