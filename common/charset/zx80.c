#include "common/charset/zx80.h"

#include <string.h>

#define FIRST_SIGN 16
#define LAST_SIGN 26

const struct zx8x_glyphs zx80_glyphs = {
    .symbols = U" \"▌▄▘▝▖▗▞▒🮏🮎£$:?()-+*/=><;,.",
    .inverse_blocks = U"█\0▐▀▟▙▜▛▚🮐🮑🮒",
};

static const uint8_t sign_tokens[] = {
    ZX80_OPEN,  ZX80_CLOSE,   ZX80_MINUS, ZX80_PLUS,      ZX80_TIMES, ZX80_DIVIDE,
    ZX80_EQUAL, ZX80_GREATER, ZX80_LESS,  ZX80_SEMICOLON, ZX80_COMMA,
};

static const char *const token_texts[256 - ZX80_QUOTE_IMAGE] = {
    "\"",        "THEN",     "TO",  ";",      ",",    ")",     "(",     "NOT",  "-",
    "+",         "*",        "/",   "AND",    "OR",   "**",    "=",     ">",    "<",
    "LIST",      "RETURN",   "CLS", "DIM",    "SAVE", "FOR",   "GO TO", "POKE", "INPUT",
    "RANDOMISE", "LET",      NULL,  NULL,     "NEXT", "PRINT", NULL,    "NEW",  "RUN",
    "STOP",      "CONTINUE", "IF",  "GO SUB", "LOAD", "CLEAR", "REM",   NULL,
};

const char *zx80_token_text(unsigned code)
{
    return code >= ZX80_QUOTE_IMAGE && code < 256 ? token_texts[code - ZX80_QUOTE_IMAGE] : NULL;
}

bool zx80_is_keyword(unsigned code)
{
    const char *text = zx80_token_text(code);
    return text != NULL && is_letter(text[0]);
}

bool zx80_is_sign(unsigned code)
{
    return code < 256 && memchr(sign_tokens, (int)code, sizeof sign_tokens) != NULL;
}

/* The lexer asks this of nearly every character, so it has its own table and does not search. */
unsigned zx80_sign_token(char character)
{
    static const uint8_t tokens[256] = {
        ['('] = ZX80_OPEN,  [')'] = ZX80_CLOSE,     ['-'] = ZX80_MINUS, ['+'] = ZX80_PLUS,
        ['*'] = ZX80_TIMES, ['/'] = ZX80_DIVIDE,    ['='] = ZX80_EQUAL, ['>'] = ZX80_GREATER,
        ['<'] = ZX80_LESS,  [';'] = ZX80_SEMICOLON, [','] = ZX80_COMMA,
    };
    return tokens[(uint8_t)character];
}

unsigned zx80_typed_code(unsigned glyph)
{
    return glyph >= FIRST_SIGN && glyph <= LAST_SIGN ? sign_tokens[glyph - FIRST_SIGN] : glyph;
}

static size_t read_text(const char *text, size_t len, struct buf *codes)
{
    return zx8x_read_text(&zx80_glyphs, text, len, codes);
}

static void write_text(const uint8_t *codes, size_t count, struct buf *text)
{
    for (size_t i = 0; i < count; i++)
        zx80_write_character(codes[i], text);
}

const struct charset zx80_charset = {
    .read = read_text,
    .write = write_text,
    .space = ZX80_SPACE,
    .newline = ZX80_NEWLINE,
};
