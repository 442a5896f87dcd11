/*
 * ATASCII, spelled as text: Unicode where it has the glyph, \{$1B} for any byte and \{INV:text}
 * for inverse video. Also read: \{CHAR:$1B}, \{RETURN}, \{ESC}, \{CLEAR} and \{SCREEN:text}; the
 * ASCII characters ` { } ~ as their own codes; and the bytes of a native file.
 * `atari_charset` is declared in charset.h.
 */
#ifndef COMMON_CHARSET_ATARI_H
#define COMMON_CHARSET_ATARI_H

#include "common/charset/charset.h"

#define ATARI_EOL 0x9B
#define ATARI_TAB 0x7F
#define ATARI_INVERSE 0x80

/*
 * When a native ATASCII file is decoded, each byte that is not plain ASCII becomes this private-use
 * character plus the byte. So does "{", which starts no escape there.
 */
#define NATIVE_BYTE_BASE 0xE000U

/*
 * For lexers: reads the one character or escape at `text`, appends its codes (\{INV:..} may give
 * any number) and returns its length, which is never 0; nor may `len` be. A line end gives
 * ATARI_EOL. `problem` gets NULL, or a message about those bytes, for which nothing is appended.
 */
size_t atari_read_one(const char *text, size_t len, struct buf *codes, const char **problem);

/* ANTIC's text modes order the glyphs differently. Both keep the inverse bit. */
uint8_t atari_to_screen_code(uint8_t code);
uint8_t atari_from_screen_code(uint8_t screen_code);

#endif
