#include "common/text/decode.h"

#include <string.h>

#include "common/base/utf8.h"

#define ATASCII_EOL 0x9B
#define LONGEST_ATASCII_ROW 128 /* on average; random bytes have an EOL in 256 */
#define CONTROL_Z 0x1A

uint32_t plain_punctuation(uint32_t character)
{
    if (character < 0xA0)
        return character == '\t' ? ' ' : character;
    if (character == 0xA0 || (character >= 0x2000 && character <= 0x200A) || character == 0x202F)
        return ' ';
    if ((character >= 0x2010 && character <= 0x2014) || character == 0x2212)
        return '-';
    if (character == 0x2018 || character == 0x2019)
        return '\'';
    if (character >= 0x201C && character <= 0x201E)
        return '"';
    return character;
}

static bool starts_with(struct bytes contents, const char *prefix)
{
    return contents.len >= strlen(prefix) && memcmp(contents.data, prefix, strlen(prefix)) == 0;
}

static size_t count_bytes(struct bytes contents, uint8_t value, size_t first, size_t step)
{
    size_t count = 0;
    for (size_t i = first; i < contents.len; i += step)
        count += contents.data[i] == value;
    return count;
}

static const char *foreign_kind(struct bytes contents)
{
    static const struct {
        const char *magic, *kind;
    } kinds[] = {
        { "%PDF-", "a PDF document" },
        { "{\\rtf", "an RTF document" },
        { "\x89PNG", "a PNG picture" },
        { "\xFF\xD8\xFF", "a JPEG picture" },
        { "PK\x03\x04", "a zip archive or an office document" },
        { "\x1F\x8B", "a gzip archive" },
        { "ZXTape!\x1A", "a Spectrum tape" },
        { "\x96\x02", "an Atari disk image" },
        { "\xFF\xFF", "an Atari executable" },
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (starts_with(contents, kinds[i].magic))
            return kinds[i].kind;
    }
    return NULL;
}

/* The index of the high byte in each UTF-16 unit, or -1 if this is not UTF-16. */
static int utf16_high_byte(struct bytes contents)
{
    if (starts_with(contents, "\xFF\xFE") || starts_with(contents, "\xFE\xFF"))
        return contents.data[0] == 0xFF;
    if (contents.len % 2 != 0 || memchr(contents.data, 0, contents.len) == NULL)
        return -1;
    for (size_t high = 0; high < 2; high++) {
        if (count_bytes(contents, 0, high, 2) > contents.len / 3 &&
            count_bytes(contents, 0, 1 - high, 2) <= contents.len / 20)
            return (int)high;
    }
    return -1;
}

static void from_utf16(struct bytes contents, int high, struct buf *out)
{
    uint16_t (*unit_at)(const uint8_t *) = high == 1 ? get_le16 : get_be16;
    for (size_t i = 0; i + 1 < contents.len; i += 2) {
        uint32_t unit = unit_at(contents.data + i);
        uint32_t next = i + 3 < contents.len ? unit_at(contents.data + i + 2) : 0;
        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        } else if ((unit & 0xF800) == 0xD800) {
            unit = UTF8_REPLACEMENT;
        }
        utf8_write(out, unit);
    }
}

static void from_windows_1252(struct bytes contents, struct buf *out)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
    };
    for (size_t i = 0; i < contents.len; i++) {
        uint8_t byte = contents.data[i];
        utf8_write(out, byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
    }
}

static void from_atascii(struct bytes contents, struct buf *out)
{
    for (size_t i = 0; i < contents.len; i++) {
        uint8_t byte = contents.data[i];
        bool mimics_escape = byte == '\\' && i + 1 < contents.len && contents.data[i + 1] == '{';
        if (byte == ATASCII_EOL)
            buf_add_byte(out, '\n');
        else
            utf8_write(out, byte >= ' ' && byte <= '~' && !mimics_escape ? byte
                                                                         : NATIVE_BYTE_BASE + byte);
    }
}

/* Other hosts' line ends are graphics on the Atari, and rare; machine code has no such pattern. */
static bool is_atascii(struct bytes contents)
{
    size_t ends = count_bytes(contents, ATASCII_EOL, 0, 1);
    size_t printable = 0;
    for (size_t i = 0; i < contents.len; i++)
        printable += (contents.data[i] & 0x7F) >= ' '; /* in inverse video too */
    return ends > count_bytes(contents, '\n', 0, 1) && ends > count_bytes(contents, '\r', 0, 1) &&
           printable + ends > contents.len * 2 / 3 && ends * LONGEST_ATASCII_ROW > contents.len;
}

static void to_utf8(struct bytes contents, struct buf *out)
{
    int high = utf16_high_byte(contents);
    if (high >= 0)
        from_utf16(contents, high, out);
    else if (utf8_is_valid((const char *)contents.data, contents.len))
        buf_add(out, contents.data, contents.len);
    else if (is_atascii(contents))
        from_atascii(contents, out);
    else
        from_windows_1252(contents, out);
}

/*
 * Drops a byte order mark, the padding of CP/M and DOS, and the form feed that starts a page.
 * Makes every line end LF.
 */
static void tidy(struct buf *text)
{
    while (text->len > 0 && text->data[text->len - 1] == CONTROL_Z)
        text->len--;
    size_t start = starts_with(buf_bytes(text), "\xEF\xBB\xBF") ? 3 : 0;
    if (text->len == 0 || (start == 0 && memchr(text->data, '\r', text->len) == NULL &&
                           memchr(text->data, '\f', text->len) == NULL))
        return;
    size_t kept = 0;
    for (size_t i = start; i < text->len; i++) {
        uint8_t byte = text->data[i];
        bool is_dropped = byte == '\r'
                              ? i + 1 < text->len && text->data[i + 1] == '\n'
                              : byte == '\f' && (kept == 0 || text->data[kept - 1] == '\n');
        if (!is_dropped)
            text->data[kept++] = byte == '\r' ? '\n' : byte;
    }
    text->len = kept;
}

const struct source *text_decode(struct arena *arena, const char *name, struct bytes contents,
                                 struct diag *diag)
{
    const char *kind = foreign_kind(contents);
    if (kind != NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not plain text", kind);
        return NULL;
    }
    if (contents.len > TEXT_SIZE_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the text is over the limit of %u MiB",
                        TEXT_SIZE_LIMIT >> 20);
        return NULL;
    }

    struct buf text = { 0 };
    if (contents.len > 0)
        to_utf8(contents, &text);
    tidy(&text);
    const struct source *source = NULL;
    if (strlen(buf_str(&text)) == text.len)
        source = source_new(arena, name, buf_str(&text), text.len);
    else
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is a binary file, not plain text");
    buf_free(&text);
    return source;
}
