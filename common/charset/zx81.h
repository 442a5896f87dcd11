/* The ZX81's 256 codes, which are not ASCII. zx8x.h says how they are spelled in text. */
#ifndef COMMON_CHARSET_ZX81_H
#define COMMON_CHARSET_ZX81_H

#include "common/charset/zx80.h"

/* clang-format off */
enum zx81_code {
    ZX81_SPACE = 0,
    ZX81_GREY = 8,
    ZX81_QUOTE = 11, ZX81_POUND, ZX81_DOLLAR, ZX81_COLON, ZX81_QUESTION, ZX81_OPEN, ZX81_CLOSE,
    ZX81_GREATER, ZX81_LESS, ZX81_EQUAL, ZX81_PLUS, ZX81_MINUS, ZX81_TIMES, ZX81_DIVIDE,
    ZX81_SEMICOLON, ZX81_COMMA, ZX81_DOT,

    /* These are the ZX80's, so zx80_is_digit(), zx80_is_letter() and their like serve both. */
    ZX81_0 = ZX80_0,
    ZX81_A = ZX80_A,
    ZX81_NEWLINE = ZX80_NEWLINE,
    ZX81_INVERSE = ZX80_INVERSE,

    ZX81_RND = 64, ZX81_INKEY, ZX81_PI,
    ZX81_NUMBER = 126, /* the five bytes of a number follow */

    ZX81_QUOTE_IMAGE = 192, ZX81_AT, ZX81_TAB,
    ZX81_CODE = 196, ZX81_VAL, ZX81_LEN, ZX81_SIN, ZX81_COS, ZX81_TAN, ZX81_ASN, ZX81_ACS, ZX81_ATN,
    ZX81_LN, ZX81_EXP, ZX81_INT, ZX81_SQR, ZX81_SGN, ZX81_ABS, ZX81_PEEK, ZX81_USR, ZX81_STR,
    ZX81_CHR, ZX81_NOT,
    ZX81_POWER, ZX81_OR, ZX81_AND, ZX81_LESS_EQUAL, ZX81_GREATER_EQUAL, ZX81_UNEQUAL,
    ZX81_THEN, ZX81_TO, ZX81_STEP,

    /* Statements. */
    ZX81_LPRINT, ZX81_LLIST, ZX81_STOP, ZX81_SLOW, ZX81_FAST, ZX81_NEW, ZX81_SCROLL, ZX81_CONT,
    ZX81_DIM, ZX81_REM, ZX81_FOR, ZX81_GOTO, ZX81_GOSUB, ZX81_INPUT, ZX81_LOAD, ZX81_LIST, ZX81_LET,
    ZX81_PAUSE, ZX81_NEXT, ZX81_POKE, ZX81_PRINT, ZX81_PLOT, ZX81_RUN, ZX81_SAVE, ZX81_RAND, ZX81_IF,
    ZX81_CLS, ZX81_UNPLOT, ZX81_CLEAR, ZX81_RETURN, ZX81_COPY,
};
/* clang-format on */

#define ZX81_LETTER ZX80_LETTER

extern const struct zx8x_glyphs zx81_glyphs;
extern const char *const zx81_token_texts[256];

/* A token's text without the spaces that LIST adds; NULL if the code is no token. */
static inline const char *zx81_token_text(unsigned code)
{
    return code < COUNT_OF(zx81_token_texts) ? zx81_token_texts[code] : NULL;
}

/* Whether it is a token that is a word, such as PI, THEN or PRINT. */
static inline bool zx81_is_keyword(unsigned code)
{
    return zx81_token_text(code) != NULL && is_letter(zx81_token_text(code)[0]);
}

/* Whether LIST and PRINT put a space after it. */
static inline bool zx81_has_space_after(unsigned code)
{
    return code >= ZX81_AT && zx81_is_keyword(code);
}

/* Whether they put one before it, unless another word's own space is there. */
static inline bool zx81_has_space_before(unsigned code)
{
    return code >= ZX81_OR && zx81_is_keyword(code);
}

/* Appends a glyph's spelling, or \HH for any other code. */
static inline void zx81_write_character(unsigned code, struct buf *text)
{
    zx8x_write_character(&zx81_glyphs, code, text);
}

#endif
