/* Reads the screen's pixels back as characters. */
#ifndef PLAYER_SPECTRUM_SCREEN_H
#define PLAYER_SPECTRUM_SCREEN_H

#include "player/machine/machine.h"

struct spectrum;

/* As CHARS holds it: 256 below the glyph of the space. */
#define SCREEN_ROM_FONT 0x3C00

void spectrum_read_screen(const struct spectrum *zx, struct screen *screen);

#endif
