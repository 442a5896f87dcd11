/* The ZX80's 256 codes, which are not ASCII. zx8x.h says how they are spelled in text. */
#ifndef COMMON_CHARSET_ZX80_H
#define COMMON_CHARSET_ZX80_H

#include "common/charset/zx8x.h"

enum zx80_code {
    ZX80_SPACE = 0,
    ZX80_QUOTE = 1,
    ZX80_POUND = 12,
    ZX80_DOLLAR = 13,
    ZX80_COLON = 14,
    ZX80_QUESTION = 15,
    ZX80_DASH = 18, /* codes 16 to 26 are the signs as the screen holds them */
    ZX80_SLASH = 21,
    ZX80_ARROW = 23,
    ZX80_DOT = 27,
    ZX80_0 = 28,
    ZX80_A = 38,
    ZX80_GLYPH_COUNT = 64,
    ZX80_NEWLINE = 118,
    ZX80_INVERSE = 128,

    /* Tokens. A program holds these for the signs, even inside a string. */
    ZX80_QUOTE_IMAGE = 212,
    ZX80_THEN,
    ZX80_TO,
    ZX80_SEMICOLON,
    ZX80_COMMA,
    ZX80_CLOSE,
    ZX80_OPEN,
    ZX80_NOT,
    ZX80_MINUS,
    ZX80_PLUS,
    ZX80_TIMES,
    ZX80_DIVIDE,
    ZX80_AND,
    ZX80_OR,
    ZX80_POWER,
    ZX80_EQUAL,
    ZX80_GREATER,
    ZX80_LESS,

    /* Statements: each is its key's letter plus 192. */
    ZX80_LIST,
    ZX80_RETURN,
    ZX80_CLS,
    ZX80_DIM,
    ZX80_SAVE,
    ZX80_FOR,
    ZX80_GO_TO,
    ZX80_POKE,
    ZX80_INPUT,
    ZX80_RANDOMISE,
    ZX80_LET,
    ZX80_NEXT = 243,
    ZX80_PRINT,
    ZX80_NEW = 246,
    ZX80_RUN,
    ZX80_STOP,
    ZX80_CONTINUE,
    ZX80_IF,
    ZX80_GO_SUB,
    ZX80_LOAD,
    ZX80_CLEAR,
    ZX80_REM,
};

#define ZX80_LETTER(c) (ZX80_A + (c) - 'A')

extern const struct zx8x_glyphs zx80_glyphs;

static inline bool zx80_is_digit(unsigned code)
{
    return code >= ZX80_0 && code < ZX80_A;
}

static inline bool zx80_is_letter(unsigned code)
{
    return code >= ZX80_A && code < ZX80_GLYPH_COUNT;
}

static inline bool zx80_is_alphanumeric(unsigned code)
{
    return code >= ZX80_0 && code < ZX80_GLYPH_COUNT;
}

/* The code of an ASCII letter, in either case, or digit. */
static inline unsigned zx80_alphanumeric(int c)
{
    return (unsigned)(c >= 'A' ? ZX80_A - 1 + (c & 0x1F) : ZX80_0 + c - '0');
}

/* Whether the display circuit can draw it: codes 0 to 63 and their inverses. */
static inline bool zx80_is_glyph(unsigned code)
{
    return (code & ZX80_GLYPH_COUNT) == 0;
}

/* Whether LIST copies it into the display file, where the Z80 then runs it. */
static inline bool zx80_is_opcode(unsigned code)
{
    return code >= ZX80_GLYPH_COUNT && code < ZX80_INVERSE && code != ZX80_NEWLINE;
}

/* A token's text without the spaces that LIST adds; NULL if the code is no token. */
const char *zx80_token_text(unsigned code);

/* Whether it is a token that is a word, such as THEN or PRINT. */
bool zx80_is_keyword(unsigned code);

/* Whether it is the token that typing a sign such as + or ( stores. */
bool zx80_is_sign(unsigned code);

/* The glyph for a character, in either letter case; or -1. */
static inline int zx80_glyph(uint32_t character)
{
    return zx8x_glyph(&zx80_glyphs, character);
}

/* The token that typing an ASCII character stores; or 0 if it is no such sign. */
unsigned zx80_sign_token(char character);

/* What typing a glyph stores: the token for a sign, or else the glyph. */
unsigned zx80_typed_code(unsigned glyph);

/* Appends a glyph's spelling, or \HH for any other code. */
static inline void zx80_write_character(unsigned code, struct buf *text)
{
    zx8x_write_character(&zx80_glyphs, code, text);
}

#endif
