/* Our own font, for the ZX80 and the ZX81. */
#ifndef COMMON_ZX80_FONT_H
#define COMMON_ZX80_FONT_H

#include <stdint.h>

/* Each writes eight bytes for each of the 64 glyphs, top row first. */
void zx80_draw_font(uint8_t *font);
void zx81_draw_font(uint8_t *font);

#endif
