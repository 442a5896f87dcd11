/* The font of font.inc, for C code. */
#ifndef COMMON_ATARI_FONT_H
#define COMMON_ATARI_FONT_H

/* Eight bytes for each of the 128 glyphs, top row first, in the order of screen codes. */
extern const unsigned char common_atari_font[];

#endif
