/* A small part of a picture, reduced to what one cell of a terminal can show. */
#ifndef PLAYER_TERMINAL_PATCH_H
#define PLAYER_TERMINAL_PATCH_H

#include "player/machine/machine.h"
#include "player/terminal/grid.h"

/* Pixels off the picture read as the nearest on it. */
struct patch {
    const struct picture *picture;
    int x, y, width, height;
};

/* The block element and two colours that come nearest. Its sides must be multiples of 2 and 4. */
struct cell patch_as_blocks(struct patch patch);

/* Whether block elements show it exactly, at 2 by 4 pixels a cell. */
bool patch_is_blocky(struct patch patch);

/* A patch of 2 by 4, pixel for pixel, in the cell's ink and paper. */
struct cell patch_as_dots(struct patch patch, struct cell colors);

/* Gives a cell the colours of a character that fills the patch. False if it has more than two. */
bool patch_colors(struct patch patch, struct cell *cell);

#endif
