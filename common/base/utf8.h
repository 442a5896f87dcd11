/* UTF-8, in which all text is held once it is decoded, and its escapes for other formats. */
#ifndef COMMON_BASE_UTF8_H
#define COMMON_BASE_UTF8_H

#include "common/base/memory.h"

#define UTF8_REPLACEMENT 0xFFFDU

/*
 * Reads the character at `text` and returns its length in bytes; `len` must not be 0.
 * A malformed byte reads as UTF8_REPLACEMENT with length 1.
 */
size_t utf8_read(const char *text, size_t len, uint32_t *character);
void utf8_write(struct buf *out, uint32_t character);
bool utf8_is_valid(const char *text, size_t len);
size_t utf8_count(const char *text, size_t len);

/* Whether the byte is in the middle of a character. */
static inline bool utf8_is_continuation(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* The offset of the character that holds the byte at `at`. */
static inline size_t utf8_start(const char *text, size_t at)
{
    while (at > 0 && utf8_is_continuation(text[at]))
        at--;
    return at;
}

/* Control codes, and the marks that reorder text on display. */
bool utf8_is_control(uint32_t character);

/* Text from a user's file must never act as markup, so each of these makes it inert for one use. */

/* XML character data or an attribute's value. */
void escape_xml(struct buf *out, const char *text, size_t len);

/* One character for each of the text's, with nothing that a terminal would obey. */
void escape_terminal(struct buf *out, const char *text, size_t len);

/* The message of a GitHub Actions workflow command, or one of its properties. */
void escape_github(struct buf *out, const char *text, size_t len, bool property);

#endif
