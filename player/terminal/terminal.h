/*
 * The front end that plays in a terminal. keys.c decodes what the terminal sends, mosaic.c turns
 * the machine's screen into a grid of cells, and grid.c sends the cells that have changed.
 */
#ifndef PLAYER_TERMINAL_TERMINAL_H
#define PLAYER_TERMINAL_TERMINAL_H

#include "common/base/memory.h"
#include "player/live/live.h"

/* Plays until the person leaves. False at once if there is no terminal. */
bool terminal_play(struct live_session *live);

/* The bytes that a terminal sends, as keys. */

#define CONTROL(letter) ((letter)&0x1F)

struct terminal_key {
    size_t len;          /* bytes used; 0 if the rest has yet to come */
    uint32_t key;        /* a character, a control code or an enum host_key; 0 for none */
    struct bytes pasted; /* or text that was pasted */
    bool lost_focus;

    /* From a terminal with kitty's keyboard protocol, which first answers that it has it. */
    bool promises_releases;
    uint32_t id; /* of the physical key, or TAPPED */
    bool repeats, released;
};

/* With `settled`, nothing more is on its way, so a lone ESC is the key of that name. */
struct terminal_key terminal_key_read(struct bytes input, bool settled);

/* A terminal's cells, and the codes that turn one set of them into another. */

/* Characters from here on are lines and blocks: picture, not text. */
#define FIRST_GRAPHIC 0x2500

struct terminal_cell {
    uint32_t character;
    uint32_t ink, paper; /* 0xRRGGBB */
};

/* All zeros is an empty grid. */
struct terminal_grid {
    unsigned columns, rows;
    struct terminal_cell *cells;
};

/* Makes it this size, and blank. */
void grid_reset(struct terminal_grid *grid, unsigned columns, unsigned rows, uint32_t paper);

/* Writes a page on black, over whole rows from this one down. */
void grid_write(struct terminal_grid *grid, unsigned row, const struct overlay_page *page);

/* Appends what makes a terminal that shows `shown` show `wanted`, and brings `shown` up to date. */
void grid_update(struct terminal_grid *shown, const struct terminal_grid *wanted, bool true_color,
                 struct buf *codes);
void grid_free(struct terminal_grid *grid);

static inline struct terminal_cell *grid_cell(const struct terminal_grid *grid, unsigned column,
                                              unsigned row)
{
    return &grid->cells[(size_t)row * grid->columns + column];
}

/* Cutting a picture down to a terminal's rows, without losing any of its text. */

/*
 * Fills `grid` with so many rows of `whole`, from `first` on. A row of text above or below those
 * takes the place of an empty row; or if there is none, goes into the margin beside the picture.
 */
void fit_rows(struct terminal_grid *grid, unsigned rows, const struct terminal_grid *whole,
              unsigned first);

/* The lowest place with so many empty rows, for a notice; or else the top. */
unsigned fit_find_room(const struct terminal_grid *grid, unsigned rows);

/* Fills a grid of this size with the machine's screen. */
void mosaic_draw(struct terminal_grid *grid, unsigned columns, unsigned rows,
                 const struct machine *machine, const struct picture *picture);

#endif
