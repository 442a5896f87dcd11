/*
 * What the character sets of the ZX80 and the ZX81 share. Each has 64 glyphs and their inverses,
 * with the digits and letters in the same places, but the signs and block graphics in another
 * order. In text, %A is an inverse letter, a block graphic is Unicode or a pair such as \:., and
 * \7F is any code at all.
 */
#ifndef COMMON_CHARSET_ZX8X_H
#define COMMON_CHARSET_ZX8X_H

#include "common/charset/charset.h"

struct zx8x_glyphs {
    uint32_t symbols[28];        /* those before the digits */
    uint32_t inverse_blocks[12]; /* of the first few, or 0 */
};

enum zx8x_spelling {
    ZX8X_SPELLED_PLAIN,  /* a character; a sign reads as its glyph */
    ZX8X_SPELLED_ESCAPE, /* %X, \HH or a backslash pair */
    ZX8X_SPELLED_WRONG,
};

struct zx8x_character {
    enum zx8x_spelling spelling;
    uint8_t code;
    size_t len; /* of its text; never 0 */
};

/* The glyph for a character, in either letter case; or -1. */
int zx8x_glyph(const struct zx8x_glyphs *glyphs, uint32_t character);

/* Reads one character or escape; `len` must not be 0. `hash` is the glyph for "#", or -1. */
struct zx8x_character zx8x_read_character(const struct zx8x_glyphs *glyphs, const char *text,
                                          size_t len, int hash);

/* Appends a glyph's spelling, or \HH for any other code. */
void zx8x_write_character(const struct zx8x_glyphs *glyphs, unsigned code, struct buf *text);

/* As `read` in struct charset. */
size_t zx8x_read_text(const struct zx8x_glyphs *glyphs, const char *text, size_t len,
                      struct buf *codes);

#endif
