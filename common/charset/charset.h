/*
 * This folder has each machine's character codes and keywords, and how they are spelled in UTF-8
 * text. The builders, the scripts and the screen as text all use these same spellings.
 */
#ifndef COMMON_CHARSET_CHARSET_H
#define COMMON_CHARSET_CHARSET_H

#include "common/base/memory.h"

struct charset {
    /*
     * Appends the codes that UTF-8 text stands for, as they would be on the screen.
     * Returns `len`, or the offset of the first thing that the machine cannot show.
     */
    size_t (*read)(const char *text, size_t len, struct buf *codes);

    /* The reverse, for codes without `newline` among them. */
    void (*write)(const uint8_t *codes, size_t count, struct buf *text);

    uint8_t space, newline;
    const char *backslash; /* its unambiguous spelling; NULL if the machine has none */
};

/*
 * One half of the pair that draws a block graphic, or 0 at the end. Moves `at` past it.
 * A web page keeps a pair's blank from collapsing by making it a no-break space.
 */
static inline char take_half_of_pair(const char *text, size_t len, size_t *at)
{
    if (*at + 1 < len && text[*at] == '\xC2' && text[*at + 1] == '\xA0') {
        *at += 2;
        return ' ';
    }
    if (*at == len)
        return '\0';
    return text[(*at)++];
}

extern const struct charset zx80_charset;
extern const struct charset zx81_charset;
extern const struct charset spectrum_charset;
extern const struct charset atari_charset;

#endif
