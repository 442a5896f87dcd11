#include "common/charset/zx80.h"

#include <string.h>

#include "common/base/utf8.h"

#define FIRST_SIGN 16
#define LAST_SIGN 26

/* The glyphs from code 13 on. */
static const char ascii[] = "$:?()-+*/=><;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static const uint8_t sign_tokens[] = {
    ZX80_OPEN,  ZX80_CLOSE,   ZX80_MINUS, ZX80_PLUS,      ZX80_TIMES, ZX80_DIVIDE,
    ZX80_EQUAL, ZX80_GREATER, ZX80_LESS,  ZX80_SEMICOLON, ZX80_COMMA,
};

/* Each block graphic, in Unicode and as the pair that follows a backslash. */
static const struct graphic {
    uint8_t code;
    char pair[3];
    uint32_t character;
} graphics[] = {
    { 0, "  ", ' ' },       { 2, ": ", 0x258C },    { 3, "..", 0x2584 },   { 4, "' ", 0x2598 },
    { 5, " '", 0x259D },    { 6, ". ", 0x2596 },    { 7, " .", 0x2597 },   { 8, ".'", 0x259E },
    { 9, "##", 0x2592 },    { 10, ",,", 0x1FB8F },  { 11, "~~", 0x1FB8E }, { 128, "::", 0x2588 },
    { 130, " :", 0x2590 },  { 131, "''", 0x2580 },  { 132, ".:", 0x259F }, { 133, ":.", 0x2599 },
    { 134, "':", 0x259C },  { 135, ":'", 0x259B },  { 136, "'.", 0x259A }, { 137, "@@", 0x1FB90 },
    { 138, ";;", 0x1FB91 }, { 139, "!!", 0x1FB92 },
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

int zx80_glyph(uint32_t character)
{
    if (is_alnum((int)character))
        return (int)zx80_alphanumeric((int)character);
    if (character == ' ')
        return ZX80_SPACE;
    if (character == '"')
        return ZX80_QUOTE;
    if (character == U'£')
        return ZX80_POUND;
    for (int i = 0; ZX80_DOLLAR + i < ZX80_0; i++) {
        if (character == (uint8_t)ascii[i])
            return ZX80_DOLLAR + i;
    }
    for (size_t i = 0; i < COUNT_OF(graphics); i++) {
        if (character == graphics[i].character)
            return graphics[i].code;
    }
    return -1;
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

static struct zx80_character spelled(enum zx80_spelling spelling, int code, size_t len)
{
    return (struct zx80_character){ code < 0 ? ZX80_SPELLED_WRONG : spelling, (uint8_t)code, len };
}

static struct zx80_character read_plain(const char *text, size_t len, int hash)
{
    uint32_t character;
    size_t used = utf8_read(text, len, &character);
    return spelled(ZX80_SPELLED_PLAIN, character == '#' ? hash : zx80_glyph(character), used);
}

static struct zx80_character read_backslash(const char *text, size_t len)
{
    if (len >= 3 && hex_pair(text + 1) >= 0)
        return spelled(ZX80_SPELLED_ESCAPE, hex_pair(text + 1), 3);
    size_t at = 1;
    char left = take_half_of_pair(text, len, &at);
    /* Editors strip the space that ends a pair at the end of a row. */
    int right = at < len ? take_half_of_pair(text, len, &at) : ' ';
    for (size_t i = 0; i < COUNT_OF(graphics); i++) {
        if (left == graphics[i].pair[0] && right == graphics[i].pair[1])
            return spelled(ZX80_SPELLED_ESCAPE, graphics[i].code, at);
    }
    return spelled(ZX80_SPELLED_WRONG, -1, 1);
}

struct zx80_character zx80_read_character(const char *text, size_t len, int hash)
{
    if (text[0] == '\\')
        return read_backslash(text, len);
    if (text[0] != '%')
        return read_plain(text, len, hash);
    if (len > 1) {
        struct zx80_character plain = read_plain(text + 1, len - 1, hash);
        if (plain.spelling == ZX80_SPELLED_PLAIN)
            return spelled(ZX80_SPELLED_ESCAPE, plain.code ^ ZX80_INVERSE, plain.len + 1);
    }
    return spelled(ZX80_SPELLED_WRONG, -1, 1);
}

void zx80_write_character(unsigned code, struct buf *text)
{
    if (!zx80_is_glyph(code)) {
        buf_printf(text, "\\%02X", code);
        return;
    }
    unsigned plain = code % ZX80_INVERSE;
    for (size_t i = 0; plain < ZX80_POUND && i < COUNT_OF(graphics); i++) {
        if (graphics[i].code == code) {
            utf8_write(text, graphics[i].character);
            return;
        }
    }
    if (code != plain)
        buf_add_byte(text, '%');
    if (plain >= ZX80_DOLLAR)
        buf_add_byte(text, (uint8_t)ascii[plain - ZX80_DOLLAR]);
    else
        utf8_write(text, plain == ZX80_POUND ? U'£' : '"');
}

static size_t read_text(const char *text, size_t len, struct buf *codes)
{
    size_t at = 0;
    while (at < len) {
        struct zx80_character next = zx80_read_character(text + at, len - at, -1);
        if (next.spelling == ZX80_SPELLED_WRONG)
            break;
        buf_add_byte(codes, next.code);
        at += next.len;
    }
    return at;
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
