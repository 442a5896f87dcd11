/* Our own ZX80 font. */
#ifndef COMMON_ZX80_FONT_H
#define COMMON_ZX80_FONT_H

#include <stdint.h>

/* Writes eight bytes for each of the 64 glyphs, top row first. */
void zx80_draw_font(uint8_t *font);

#endif
