/* Reads the screen's pixels back as characters. */
#ifndef PLAYER_MACHINES_SPECTRUM_SCREEN_H
#define PLAYER_MACHINES_SPECTRUM_SCREEN_H

#include "player/machine/machine.h"

struct spectrum;

void spectrum_read_screen(const struct spectrum *zx, struct screen *screen);

#endif
