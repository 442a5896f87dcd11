#include "common/charset/spectrum.h"

#include <string.h>

#include "common/base/utf8.h"

#define UNICODE_CIRCLED_A 0x24B6 /* some listers show UDGs so */
#define UDG_COUNT (SPECTRUM_FIRST_KEYWORD - SPECTRUM_FIRST_UDG)
#define LONGEST_ESCAPE 32

/* clang-format off */
static const char *const keywords[256 - SPECTRUM_FIRST_KEYWORD] = {
    "RND", "INKEY$", "PI", "FN", "POINT", "SCREEN$", "ATTR", "AT", "TAB", "VAL$", "CODE", "VAL",
    "LEN", "SIN", "COS", "TAN", "ASN", "ACS", "ATN", "LN", "EXP", "INT", "SQR", "SGN", "ABS",
    "PEEK", "IN", "USR", "STR$", "CHR$", "NOT", "BIN", "OR", "AND", "<=", ">=", "<>", "LINE",
    "THEN", "TO", "STEP", "DEF FN", "CAT", "FORMAT", "MOVE", "ERASE", "OPEN #", "CLOSE #", "MERGE",
    "VERIFY", "BEEP", "CIRCLE", "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "OUT",
    "LPRINT", "LLIST", "STOP", "READ", "DATA", "RESTORE", "NEW", "BORDER", "CONTINUE", "DIM", "REM",
    "FOR", "GO TO", "GO SUB", "INPUT", "LOAD", "LIST", "LET", "PAUSE", "NEXT", "POKE", "PRINT",
    "PLOT", "RUN", "SAVE", "RANDOMIZE", "IF", "CLS", "DRAW", "CLEAR", "RETURN", "COPY",
};
/* clang-format on */

static const char *const controls[] = {
    "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB",
};

/*
 * Unicode for the block graphics. Bits 0 to 3 of the code are the top right, top left, bottom right
 * and bottom left quarters. The blank one has no character, as it must differ from a space.
 */
static const uint16_t blocks[16] = {
    0,      0x259D, 0x2598, 0x2580, 0x2597, 0x2590, 0x259A, 0x259C,
    0x2596, 0x259E, 0x258C, 0x259B, 0x2584, 0x259F, 0x2599, 0x2588,
};

const char *spectrum_keyword(uint8_t code)
{
    return code >= SPECTRUM_FIRST_KEYWORD ? keywords[code - SPECTRUM_FIRST_KEYWORD] : NULL;
}

const char *spectrum_added_keyword(uint8_t code)
{
    static const char *const added[SPECTRUM_FIRST_KEYWORD] = {
        [TOKEN_DELETE] = "DELETE",     [TOKEN_ON_ERR] = "ON ERR", [TOKEN_STICK] = "STICK",
        [TOKEN_SOUND] = "SOUND",       [TOKEN_FREE] = "FREE",     [TOKEN_RESET] = "RESET",
        [TOKEN_SPECTRUM] = "SPECTRUM", [TOKEN_PLAY] = "PLAY",
    };
    return code < COUNT_OF(added) ? added[code] : NULL;
}

static bool set_code(struct spectrum_codes *out, unsigned code)
{
    *out = (struct spectrum_codes){ { (uint8_t)code }, 1 };
    return true;
}

/* A number between any blanks. As in C, and so in zmakebas, a leading 0 means octal. */
static bool read_number(const char **at, const char *end, unsigned limit, unsigned *value)
{
    const char *p = *at;
    while (p < end && is_blank(*p))
        p++;
    int base = p < end && *p == '0' ? 8 : 10;
    if (base == 8 && end - p > 2 && to_upper(p[1]) == 'X') {
        base = 16;
        p += 2;
    }
    const char *first = p;
    for (*value = 0; p < end && hex_value(*p) >= 0 && hex_value(*p) < base; p++) {
        *value = *value * (unsigned)base + (unsigned)hex_value(*p);
        if (*value > limit)
            return false;
    }
    *at = p;
    while (*at < end && is_blank(**at))
        ++*at;
    return p > first;
}

static bool read_operands(const char *at, const char *end, uint8_t code, struct spectrum_codes *out)
{
    unsigned first;
    if (!read_number(&at, end, code == SPECTRUM_TAB ? UINT16_MAX : UINT8_MAX, &first))
        return false;
    unsigned second = first >> 8;
    bool has_second = at < end && *at == ',' && code >= SPECTRUM_AT && second == 0;
    if (has_second) {
        at++;
        if (!read_number(&at, end, UINT8_MAX, &second))
            return false;
    }
    *out = (struct spectrum_codes){ { code, (uint8_t)first, (uint8_t)second },
                                    1 + spectrum_operands(code) };
    return at == end && (has_second || code != SPECTRUM_AT);
}

bool spectrum_read_control(const char *text, size_t len, struct spectrum_codes *out)
{
    size_t word = 0;
    while (word < len && is_letter(text[word]))
        word++;
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        if (is_word(text, word, controls[i]))
            return read_operands(text + word, text + len, (uint8_t)(SPECTRUM_INK + i), out);
    }
    return false;
}

/* What stands between \{ and }: a byte, a control code or a keyword. */
static bool read_braced(const char *text, size_t len, struct spectrum_codes *out)
{
    const char *at = text;
    unsigned value;
    if (read_number(&at, text + len, UINT8_MAX, &value))
        return at == text + len && set_code(out, value);
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (is_word(text, len, keywords[i]))
            return set_code(out, SPECTRUM_FIRST_KEYWORD + (unsigned)i);
    }
    return spectrum_read_control(text, len, out);
}

/* The right column's bits of a block graphic, or -1. */
static int block_column(char c)
{
    switch (c) {
    case ' ':
        return 0;
    case '\'':
        return 1;
    case '.':
        return 4;
    case ':':
        return 5;
    default:
        return -1;
    }
}

static size_t read_escape(const char *text, size_t len, struct spectrum_codes *out)
{
    if (len < 2)
        return 0;
    int c = to_upper(text[1]);
    if (c >= 'A' && c < 'A' + UDG_COUNT) {
        set_code(out, (unsigned)(SPECTRUM_FIRST_UDG + c - 'A'));
        return 2;
    }
    if (c == '\\' || c == '@' || c == '*') {
        set_code(out, c == '*' ? SPECTRUM_COPYRIGHT : (unsigned)c);
        return 2;
    }
    if (c == '{') {
        const char *close = memchr(text, '}', MIN(len, LONGEST_ESCAPE));
        size_t size = close != NULL ? (size_t)(close - text) + 1 : 0;
        return size > 0 && read_braced(text + 2, size - 3, out) ? size : 0;
    }
    size_t at = 1;
    int left = block_column(take_half_of_pair(text, len, &at));
    int right = block_column(take_half_of_pair(text, len, &at));
    if (left < 0 || right < 0)
        return 0;
    set_code(out, (unsigned)(SPECTRUM_FIRST_BLOCK + 2 * left + right));
    return at;
}

static int code_of(uint32_t character)
{
    if (character >= ' ' && character <= '~')
        return (int)character;
    if (character == U'£' || character == U'©')
        return character == U'£' ? SPECTRUM_POUND : SPECTRUM_COPYRIGHT;
    if (character >= UNICODE_CIRCLED_A && character < UNICODE_CIRCLED_A + UDG_COUNT)
        return SPECTRUM_FIRST_UDG + (int)(character - UNICODE_CIRCLED_A);
    if (character == U'↑')
        return '^';
    for (int i = 1; i < (int)COUNT_OF(blocks); i++) {
        if (blocks[i] == character)
            return SPECTRUM_FIRST_BLOCK + i;
    }
    return -1;
}

size_t spectrum_read_one(const char *text, size_t len, struct spectrum_codes *out)
{
    if (text[0] == '\\')
        return read_escape(text, len, out);
    uint32_t character;
    size_t size = utf8_read(text, len, &character);
    int code = code_of(character);
    return code >= 0 && set_code(out, (unsigned)code) ? size : 0;
}

static size_t write_control(const uint8_t *codes, struct buf *text)
{
    buf_printf(text, "\\{%s ", controls[codes[0] - SPECTRUM_INK]);
    if (codes[0] == SPECTRUM_AT)
        buf_printf(text, "%u,%u}", codes[1], codes[2]);
    else
        buf_printf(text, "%u}", codes[0] == SPECTRUM_TAB ? get_le16(codes + 1) : codes[1]);
    return 1 + spectrum_operands(codes[0]);
}

size_t spectrum_write_one(const uint8_t *codes, size_t count, struct buf *text)
{
    uint8_t code = codes[0];
    if (spectrum_operands(code) > 0 && spectrum_operands(code) < count)
        return write_control(codes, text);
    if (code == '\\')
        buf_add_str(text, "\\\\");
    else if (code == SPECTRUM_POUND || code == SPECTRUM_COPYRIGHT)
        buf_add_str(text, code == SPECTRUM_POUND ? "£" : "©");
    else if (code >= ' ' && code <= '~')
        buf_add_byte(text, code);
    else if (code > SPECTRUM_FIRST_BLOCK && code < SPECTRUM_FIRST_UDG)
        utf8_write(text, blocks[code - SPECTRUM_FIRST_BLOCK]);
    else if (code >= SPECTRUM_FIRST_UDG && code < SPECTRUM_FIRST_KEYWORD)
        buf_printf(text, "\\%c", 'a' + code - SPECTRUM_FIRST_UDG);
    else
        buf_printf(text, "\\{%u}", code);
    return 1;
}

static size_t read_text(const char *text, size_t len, struct buf *codes)
{
    size_t at = 0;
    while (at < len) {
        struct spectrum_codes one;
        size_t size = spectrum_read_one(text + at, len - at, &one);
        if (size == 0)
            break;
        buf_add(codes, one.codes, one.count);
        at += size;
    }
    return at;
}

static void write_text(const uint8_t *codes, size_t count, struct buf *text)
{
    for (size_t at = 0; at < count;)
        at += spectrum_write_one(codes + at, count - at, text);
}

const struct charset spectrum_charset = {
    .read = read_text,
    .write = write_text,
    .space = ' ',
    .newline = SPECTRUM_ENTER,
    .backslash = "\\\\",
};
