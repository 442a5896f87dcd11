/* Cutting a picture down to a terminal's rows, without losing any of its text. */
#ifndef PLAYER_TERMINAL_FIT_H
#define PLAYER_TERMINAL_FIT_H

#include "player/terminal/grid.h"

/*
 * Fills `grid` with so many rows of `whole`, from `first` on. A row of text above or below those
 * takes the place of an empty row; or if there is none, goes into the margin beside the picture.
 */
void fit_rows(struct grid *grid, unsigned rows, const struct grid *whole, unsigned first);

/* The lowest place with so many empty rows, for a notice; or else the top. */
unsigned fit_find_room(const struct grid *grid, unsigned rows);

#endif
