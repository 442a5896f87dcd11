#ifndef PLAYER_ZX80_FIRMWARE_FONT_H
#define PLAYER_ZX80_FIRMWARE_FONT_H

#include <stdint.h>

/* Writes eight bytes for each of the 64 glyphs, top row first. */
void zx80_draw_font(uint8_t *font);

#endif
