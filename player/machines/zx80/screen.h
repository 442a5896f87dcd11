/*
 * What the ZX80 shows. With a video signal, that is the television's picture. A real one has none
 * while BASIC runs; then this is the display file, as the next wait for a key will show it.
 */
#ifndef PLAYER_MACHINES_ZX80_SCREEN_H
#define PLAYER_MACHINES_ZX80_SCREEN_H

#include "player/machines/zx80/core/zx80.h"

void zx80_read_screen(const struct zx80 *m, struct screen *screen);
void zx80_read_picture(const struct zx80 *m, struct picture *picture);

#endif
