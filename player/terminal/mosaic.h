/*
 * A machine's screen in a terminal's cells. Text in the firmware's font is text; everything else
 * is drawn from the picture, in block elements.
 */
#ifndef PLAYER_TERMINAL_MOSAIC_H
#define PLAYER_TERMINAL_MOSAIC_H

#include "player/machine/machine.h"
#include "player/terminal/grid.h"

/* Fills a grid of this size. */
void mosaic_draw(struct grid *grid, unsigned columns, unsigned rows, const struct machine *machine,
                 const struct picture *picture);

#endif
