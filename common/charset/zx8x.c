#include "common/charset/zx8x.h"

#include "common/base/utf8.h"
#include "common/charset/zx80.h"

/* Each block graphic, as the pair that follows a backslash and in Unicode. */
static const struct block_pair {
    char pair[3];
    uint32_t character;
} blocks[] = {
    { "  ", ' ' },     { ": ", U'▌' },    { "..", U'▄' }, { "' ", U'▘' }, { " '", U'▝' },
    { ". ", U'▖' },    { " .", U'▗' },    { ".'", U'▞' }, { "##", U'▒' }, { ",,", U'🮏' },
    { "~~", U'🮎' }, { "::", U'█' },    { " :", U'▐' }, { "''", U'▀' }, { ".:", U'▟' },
    { ":.", U'▙' },    { "':", U'▜' },    { ":'", U'▛' }, { "'.", U'▚' }, { "@@", U'🮐' },
    { ";;", U'🮑' }, { "!!", U'🮒' },
};

int zx8x_glyph(const struct zx8x_glyphs *glyphs, uint32_t character)
{
    if (is_alnum((int)character))
        return (int)zx80_alphanumeric((int)character);
    for (size_t i = 0; i < COUNT_OF(glyphs->symbols); i++) {
        if (character == glyphs->symbols[i])
            return (int)i;
    }
    for (size_t i = 0; character != 0 && i < COUNT_OF(glyphs->inverse_blocks); i++) {
        if (character == glyphs->inverse_blocks[i])
            return ZX80_INVERSE + (int)i;
    }
    return -1;
}

static struct zx8x_character spelled(enum zx8x_spelling spelling, int code, size_t len)
{
    return (struct zx8x_character){ code < 0 ? ZX8X_SPELLED_WRONG : spelling, (uint8_t)code, len };
}

static struct zx8x_character read_plain(const struct zx8x_glyphs *glyphs, const char *text,
                                        size_t len, int hash)
{
    uint32_t character;
    size_t used = utf8_read(text, len, &character);
    int code = character == '#' ? hash : zx8x_glyph(glyphs, character);
    return spelled(ZX8X_SPELLED_PLAIN, code, used);
}

static struct zx8x_character read_backslash(const struct zx8x_glyphs *glyphs, const char *text,
                                            size_t len)
{
    if (len >= 3 && hex_pair(text + 1) >= 0)
        return spelled(ZX8X_SPELLED_ESCAPE, hex_pair(text + 1), 3);
    size_t at = 1;
    char left = take_half_of_pair(text, len, &at);
    /* Editors strip the space that ends a pair at the end of a row. */
    int right = at < len ? take_half_of_pair(text, len, &at) : ' ';
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (left == blocks[i].pair[0] && right == blocks[i].pair[1])
            return spelled(ZX8X_SPELLED_ESCAPE, zx8x_glyph(glyphs, blocks[i].character), at);
    }
    return spelled(ZX8X_SPELLED_WRONG, -1, 1);
}

struct zx8x_character zx8x_read_character(const struct zx8x_glyphs *glyphs, const char *text,
                                          size_t len, int hash)
{
    if (text[0] == '\\')
        return read_backslash(glyphs, text, len);
    if (text[0] != '%')
        return read_plain(glyphs, text, len, hash);
    if (len > 1) {
        struct zx8x_character plain = read_plain(glyphs, text + 1, len - 1, hash);
        if (plain.spelling == ZX8X_SPELLED_PLAIN)
            return spelled(ZX8X_SPELLED_ESCAPE, plain.code ^ ZX80_INVERSE, plain.len + 1);
    }
    return spelled(ZX8X_SPELLED_WRONG, -1, 1);
}

void zx8x_write_character(const struct zx8x_glyphs *glyphs, unsigned code, struct buf *text)
{
    unsigned plain = code % ZX80_INVERSE;
    if (!zx80_is_glyph(code)) {
        buf_printf(text, "\\%02X", code);
        return;
    }
    if (code != plain && plain < COUNT_OF(glyphs->inverse_blocks) &&
        glyphs->inverse_blocks[plain] != 0) {
        utf8_write(text, glyphs->inverse_blocks[plain]);
        return;
    }
    if (code != plain)
        buf_add_byte(text, '%');
    if (plain < ZX80_0)
        utf8_write(text, glyphs->symbols[plain]);
    else
        buf_add_byte(text, plain < ZX80_A ? '0' + plain - ZX80_0 : 'A' + plain - ZX80_A);
}

size_t zx8x_read_text(const struct zx8x_glyphs *glyphs, const char *text, size_t len,
                      struct buf *codes)
{
    size_t at = 0;
    while (at < len) {
        struct zx8x_character next = zx8x_read_character(glyphs, text + at, len - at, -1);
        if (next.spelling == ZX8X_SPELLED_WRONG)
            break;
        buf_add_byte(codes, next.code);
        at += next.len;
    }
    return at;
}
