#include "common/base/escape.h"

#include "common/base/utf8.h"

static uint32_t next(const char *text, size_t len, size_t *at)
{
    uint32_t character;
    *at += utf8_read(text + *at, len - *at, &character);
    return character;
}

/* Control codes, and the marks that reorder text on display. */
static bool is_control(uint32_t c)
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
    else if (is_control(c))
        c = UTF8_REPLACEMENT;
    utf8_write(out, c);
}

void escape_json(struct buf *out, const char *text, size_t len)
{
    buf_add_byte(out, '"');
    for (size_t at = 0; at < len;) {
        uint32_t c = next(text, len, &at);
        if (c == '"' || c == '\\')
            buf_printf(out, "\\%c", (int)c);
        else if (c == '\n')
            buf_add_str(out, "\\n");
        else if (is_control(c))
            buf_printf(out, "\\u%04x", (unsigned)c);
        else
            utf8_write(out, c);
    }
    buf_add_byte(out, '"');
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
