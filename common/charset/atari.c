#include "common/charset/atari.h"

#include <string.h>

#include "common/base/utf8.h"

/* The codes that are not ASCII, and the inverse ones that Unicode has. Others are 0. */
static const uint32_t
    glyphs[256] = {
        /* clang-format off */
    U'♥', U'├', U'🮇', U'┘', U'┤', U'┐', U'╱', U'╲', U'◢', U'▗', U'◣', U'▝', U'▘', U'🮂', U'▂', U'▖',
    U'♣', U'┌', U'─', U'┼', U'●', U'▄', U'▎', U'┬', U'┴', U'▌', U'└', U'␛', U'↑', U'↓', U'←', U'→',
    [0x60] = U'♦', [0x7B] = U'♠', [0x7D] = U'↰', U'◀', U'▶',
    [0x82] = U'▊', [0x88] = U'◤', U'▛', U'◥', U'▙', U'▟', U'▆', U'🮅', U'▜',
    [0x94] = U'◘', U'▀', U'🮊', [0x99] = U'▐', [0xA0] = U'█',
        /* clang-format on */
    };

/* What other tables of ATASCII use. */
static const struct {
    uint32_t character;
    uint8_t code;
} also_read[] = {
    { U'▕', 0x02 }, { U'▔', 0x0D }, { U'▁', 0x0E },    { U'•', 0x14 },      { U'▏', 0x16 },
    { U'◆', 0x60 }, { U'│', 0x7C }, { 0x1F8B0, 0x7D }, { '\t', ATARI_TAB }, { '\n', ATARI_EOL },
};

static const struct {
    const char *name;
    uint8_t code;
} names[] = {
    { "RETURN", ATARI_EOL }, { "EOL", ATARI_EOL }, { "CR", ATARI_EOL }, { "ESC", 0x1B },
    { "ESCAPE", 0x1B },      { "CLEAR", 0x7D },    { "CLS", 0x7D },
};

uint8_t atari_to_screen_code(uint8_t code)
{
    static const uint8_t quarters[] = { 0x40, 0x00, 0x20, 0x60 };
    return (code & 0x9F) | quarters[code >> 5 & 3];
}

uint8_t atari_from_screen_code(uint8_t screen_code)
{
    static const uint8_t quarters[] = { 0x20, 0x40, 0x00, 0x60 };
    return (screen_code & 0x9F) | quarters[screen_code >> 5 & 3];
}

/* -1 if the machine lacks the character. */
static int code_of(uint32_t character)
{
    if (character >= ' ' && character <= '~')
        return (int)character;
    for (size_t i = 0; i < COUNT_OF(also_read); i++) {
        if (also_read[i].character == character)
            return also_read[i].code;
    }
    if (character < 0x80)
        return (int)character;
    if (character >= NATIVE_BYTE_BASE && character <= NATIVE_BYTE_BASE + 0xFF)
        return (int)(character - NATIVE_BYTE_BASE);
    for (int code = 0; code < (int)COUNT_OF(glyphs); code++) {
        if (glyphs[code] == character)
            return code;
    }
    return -1;
}

/* The length of `prefix` if the text starts with it, in any letter case; or else 0. */
static size_t prefix_len(const char *text, size_t len, const char *prefix)
{
    return has_prefix(text, len, prefix) ? strlen(prefix) : 0;
}

static size_t read_hex(const char *text, size_t len, size_t at, struct buf *codes,
                       const char **problem)
{
    if (len < at + 3 || hex_pair(text + at) < 0 || text[at + 2] != '}') {
        *problem = "a raw byte takes two hexadecimal digits, as in \\{$1B}";
        return at;
    }
    buf_add_byte(codes, (unsigned)hex_pair(text + at));
    return at + 3;
}

/* A character, or an escape for one code. */
static size_t read_code(const char *text, size_t len, struct buf *codes, const char **problem)
{
    if (has_prefix(text, len, "\\{")) {
        size_t at = prefix_len(text, len, "\\{$") + prefix_len(text, len, "\\{CHAR:$");
        if (at > 0)
            return read_hex(text, len, at, codes, problem);
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            at = 2 + prefix_len(text + 2, len - 2, names[i].name);
            if (at > 2 && at < len && text[at] == '}') {
                buf_add_byte(codes, names[i].code);
                return at + 1;
            }
        }
    }
    uint32_t character;
    size_t used = utf8_read(text, len, &character);
    int code = code_of(character);
    if (code >= 0)
        buf_add_byte(codes, (unsigned)code);
    else
        *problem = "the Atari has no such character; write its code, as in \\{$1B}";
    return used;
}

static uint8_t to_inverse(uint8_t code)
{
    return code | ATARI_INVERSE;
}

/* The text of an escape from `start` to its brace, with each code converted. */
static size_t read_run(const char *text, size_t len, size_t start, uint8_t (*convert)(uint8_t),
                       struct buf *codes, const char **problem)
{
    size_t first = codes->len;
    size_t at = start;
    while (at < len && text[at] != '}' && text[at] != '\n')
        at += read_code(text + at, len - at, codes, problem);
    bool closed = at < len && text[at] == '}';
    if (!closed)
        *problem = "this escape has no closing brace";
    if (*problem != NULL)
        codes->len = first;
    for (size_t i = first; i < codes->len; i++)
        codes->data[i] = convert(codes->data[i]);
    return closed ? at + 1 : start;
}

size_t atari_read_one(const char *text, size_t len, struct buf *codes, const char **problem)
{
    *problem = NULL;
    size_t start = prefix_len(text, len, "\\{INV:");
    if (start > 0)
        return read_run(text, len, start, to_inverse, codes, problem);
    start = prefix_len(text, len, "\\{SCREEN:");
    if (start > 0)
        return read_run(text, len, start, atari_to_screen_code, codes, problem);
    return read_code(text, len, codes, problem);
}

static size_t read_text(const char *text, size_t len, struct buf *codes)
{
    for (size_t at = 0; at < len;) {
        const char *problem;
        size_t used = atari_read_one(text + at, len - at, codes, &problem);
        if (problem != NULL)
            return at;
        at += used;
    }
    return len;
}

static void write_glyph(uint8_t code, struct buf *text)
{
    utf8_write(text, glyphs[code] != 0 ? glyphs[code] : code);
}

/* Spells the inverse codes at the start, and returns how many there are. */
static size_t write_inverse(const uint8_t *codes, size_t count, struct buf *text)
{
    size_t run = 0;
    bool escaped = false;
    for (; run < count && codes[run] >= ATARI_INVERSE; run++)
        escaped = escaped || glyphs[codes[run]] == 0;
    if (escaped)
        buf_add_str(text, "\\{INV:");
    for (size_t i = 0; i < run; i++)
        write_glyph(escaped ? codes[i] - ATARI_INVERSE : codes[i], text);
    if (escaped)
        buf_add_byte(text, '}');
    return run;
}

static void write_text(const uint8_t *codes, size_t count, struct buf *text)
{
    for (size_t i = 0; i < count;) {
        if (codes[i] >= ATARI_INVERSE)
            i += write_inverse(codes + i, count - i, text);
        else
            write_glyph(codes[i++], text);
    }
}

const struct charset atari_charset = {
    .read = read_text,
    .write = write_text,
    .space = ' ',
    .newline = ATARI_EOL,
    .backslash = "\\{$5C}",
};
