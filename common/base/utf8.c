#include "common/base/utf8.h"

#include <string.h>

size_t utf8_read(const char *text, size_t len, uint32_t *character)
{
    static const uint32_t lowest[] = { 0, 0, 0x80, 0x800, 0x10000 };
    const uint8_t *bytes = (const uint8_t *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80)
        return 1;

    *character = UTF8_REPLACEMENT;
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > len)
        return 1;
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!utf8_is_continuation(text[i]))
            return 1;
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < lowest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 1;
    *character = value;
    return size;
}

void utf8_write(struct buf *out, uint32_t character)
{
    static const uint8_t lead[] = { 0x00, 0xC0, 0xE0, 0xF0 };
    unsigned extra = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buf_add_byte(out, lead[extra] | character >> (6 * extra));
    while (extra-- > 0)
        buf_add_byte(out, 0x80 | (character >> (6 * extra) & 0x3F));
}

bool utf8_is_valid(const char *text, size_t len)
{
    for (size_t at = 0; at < len;) {
        uint64_t eight = UINT64_MAX;
        if (len - at >= sizeof eight)
            memcpy(&eight, text + at, sizeof eight);
        if ((eight & UINT64_C(0x8080808080808080)) == 0) {
            at += sizeof eight;
            continue;
        }
        uint32_t character;
        size_t size = utf8_read(text + at, len - at, &character);
        if (size == 1 && character >= 0x80)
            return false;
        at += size;
    }
    return true;
}

size_t utf8_count(const char *text, size_t len)
{
    size_t count = 0;
    for (size_t i = 0; i < len; i++)
        count += !utf8_is_continuation(text[i]);
    return count;
}

static uint32_t next(const char *text, size_t len, size_t *at)
{
    uint32_t character;
    *at += utf8_read(text + *at, len - *at, &character);
    return character;
}

bool utf8_is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

static void add_visible(struct buf *out, uint32_t c)
{
    enum {
        CONTROL_PICTURES = 0x2400
    };
    if (c == '\t')
        c = ' ';
    else if (c < 0x20)
        c += CONTROL_PICTURES;
    else if (utf8_is_control(c))
        c = UTF8_REPLACEMENT;
    utf8_write(out, c);
}

void escape_xml(struct buf *out, const char *text, size_t len)
{
    for (size_t at = 0; at < len;) {
        uint32_t c = next(text, len, &at);
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'')
            buf_printf(out, "&#%u;", (unsigned)c);
        else if (c == '\n')
            buf_add_byte(out, c);
        else
            add_visible(out, c);
    }
}

void escape_terminal(struct buf *out, const char *text, size_t len)
{
    for (size_t at = 0; at < len;)
        add_visible(out, next(text, len, &at));
}

void escape_github(struct buf *out, const char *text, size_t len, bool property)
{
    for (size_t at = 0; at < len;) {
        uint32_t c = next(text, len, &at);
        if (c == '%' || c == '\n' || c == '\r' || (property && (c == ':' || c == ',')))
            buf_printf(out, "%%%02X", (unsigned)c);
        else
            add_visible(out, c);
    }
}
