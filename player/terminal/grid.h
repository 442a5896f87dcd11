/* A terminal's cells, and the codes that turn one set of them into another. */
#ifndef PLAYER_TERMINAL_GRID_H
#define PLAYER_TERMINAL_GRID_H

#include "common/base/memory.h"
#include "player/live/page.h"

/* Characters from here on are lines and blocks: picture, not text. */
#define FIRST_GRAPHIC 0x2500

struct cell {
    uint32_t character;
    uint32_t ink, paper; /* 0xRRGGBB */
};

/* All zeros is an empty grid. */
struct grid {
    unsigned columns, rows;
    struct cell *cells;
};

/* Makes it this size, and blank. */
void grid_reset(struct grid *grid, unsigned columns, unsigned rows, uint32_t paper);

/* Writes a page on black, over whole rows from this one down. */
void grid_write(struct grid *grid, unsigned row, const struct page *page);

/* Appends what makes a terminal that shows `shown` show `wanted`, and brings `shown` up to date. */
void grid_update(struct grid *shown, const struct grid *wanted, bool true_color, struct buf *codes);
void grid_free(struct grid *grid);

static inline struct cell *grid_cell(const struct grid *grid, unsigned column, unsigned row)
{
    return &grid->cells[(size_t)row * grid->columns + column];
}

#endif
