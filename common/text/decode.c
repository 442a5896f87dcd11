#include "common/text/decode.h"

#include <string.h>

#include "common/base/utf8.h"
#include "common/charset/atari.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/text/rows.h"
#include "common/text/text.h"
#include "common/zx80/image.h"

#define LONGEST_ATASCII_ROW 128 /* on average; random bytes have an EOL in 256 */
#define BYTE_ORDER_MARK 0xFEFF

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
        if (byte == ATARI_EOL)
            buf_add_byte(out, '\n');
        else
            utf8_write(out, byte >= ' ' && byte <= '~' && !mimics_escape ? byte
                                                                         : NATIVE_BYTE_BASE + byte);
    }
}

/* Other hosts' line ends are graphics on the Atari, and rare; machine code has no such pattern. */
static bool is_atascii(struct bytes contents)
{
    size_t ends = count_bytes(contents, ATARI_EOL, 0, 1);
    size_t printable = 0;
    for (size_t i = 0; i < contents.len; i++)
        printable += (contents.data[i] & 0x7F) >= ' '; /* in inverse video too */
    return ends > count_bytes(contents, '\n', 0, 1) && ends > count_bytes(contents, '\r', 0, 1) &&
           printable + ends > contents.len * 2 / 3 &&
           (ends * LONGEST_ATASCII_ROW > contents.len ||
            (contents.data[contents.len - 1] == ATARI_EOL && printable + ends == contents.len));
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

static bool ends_with(const struct buf *text, const char *ending, size_t len)
{
    return text->len >= len && memcmp(text->data + text->len - len, ending, len) == 0;
}

/* CP/M, DOS and XMODEM end a file with Ctrl-Z, or pad it with that or with zeros. */
static void drop_padding(struct buf *text)
{
    static const struct {
        const char *bytes;
        size_t len;
    } pads[] = {
        { "\x1A", 1 }, { "\x1A\n", 2 }, { "\x1A\r\n", 3 },
        { "\0", 1 },   { "\uE01A", 3 }, { "\uE000", 3 },
    };
    size_t whole = text->len;
    for (size_t i = 0; i < COUNT_OF(pads);) {
        bool is_there = ends_with(text, pads[i].bytes, pads[i].len);
        text->len -= is_there ? pads[i].len : 0;
        i = is_there ? 0 : i + 1;
    }
    if (text->len == 0 && whole > 0 && text->data[0] == 0)
        text->len = whole;
}

/*
 * In a text with no other line ends: the Atari's, as an editor saves it after reading it as
 * Latin-1 or Windows-1252, and Unicode's own.
 */
static bool is_odd_line_end(uint32_t character)
{
    return character == ATARI_EOL || character == 0x203A || character == 0x85 ||
           character == 0x2028 || character == 0x2029;
}

/* Makes every line end LF. Drops a byte order mark or a form feed at the start of a row. */
static void tidy_rows(struct buf *text)
{
    const char *chars = buf_str(text);
    bool has_rows = strcspn(chars, "\r\n") + strlen("\r\n") < text->len;
    size_t kept = 0;
    if (has_rows && strpbrk(chars, "\r\f\xEF") == NULL)
        return;
    for (size_t at = 0, size; at < text->len; at += size) {
        uint32_t c;
        size = utf8_read(chars + at, text->len - at, &c);
        bool starts_row = kept == 0 || chars[kept - 1] == '\n';
        if ((c == '\r' && chars[at + 1] == '\n') ||
            (starts_row && (c == '\f' || c == BYTE_ORDER_MARK)))
            continue;
        if (c == '\r' || (!has_rows && is_odd_line_end(c))) {
            text->data[kept++] = '\n';
        } else {
            memmove(text->data + kept, chars + at, size);
            kept += size;
        }
    }
    text->len = kept;
}

/* Control codes alone do not make a file binary, if it is good UTF-8. */
static bool is_binary(struct bytes contents, struct bytes text)
{
    size_t controls = 0;
    for (size_t i = 0; i < text.len; i++)
        controls += text.data[i] < '\t' || (text.data[i] > '\r' && text.data[i] < ' ');
    if (controls > 0 && memchr(text.data, 0, text.len) != NULL)
        return true;
    return controls * 10 > text.len && !utf8_is_valid((const char *)contents.data, contents.len);
}

static uint8_t is_untidy(uint8_t byte)
{
    return ((uint8_t)(byte - ' ') > '~' - ' ') & (byte != '\n');
}

/* The usual file, which then needs no copy but the source's own. */
static bool is_tidy_ascii(struct bytes contents)
{
    enum {
        BLOCK = 64 /* of a fixed size, so that compilers test many bytes at once */
    };
    unsigned char odd = 0;
    size_t at = 0;
    for (; at + BLOCK <= contents.len && odd == 0; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++)
            odd |= is_untidy(contents.data[at + i]);
    }
    for (; at < contents.len && odd == 0; at++)
        odd |= is_untidy(contents.data[at]);
    return odd == 0;
}

const struct source *text_decode(struct arena *arena, const char *name, struct bytes contents,
                                 struct diag *diag)
{
    const char *kind = detect_binary_format(contents);
    if (contents.len >= 4 && memcmp(contents.data, "\xFF\xFE\0\0", 4) == 0) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is UTF-32; save it as UTF-8");
        return NULL;
    }
    if (kind == NULL && contents.len > TEXT_SIZE_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the text is over the limit of %u MiB",
                        TEXT_SIZE_LIMIT >> 20);
        return NULL;
    }
    if (kind == NULL && is_tidy_ascii(contents))
        return source_new(arena, name, (const char *)contents.data, contents.len);

    struct buf text = { 0 };
    const struct source *source = NULL;
    if (kind == NULL) {
        to_utf8(contents, &text);
        drop_padding(&text);
        kind = is_binary(contents, buf_bytes(&text)) ? foreign_binary(name, contents) : NULL;
    }
    if (kind == NULL) {
        tidy_rows(&text);
        source = source_new(arena, name, buf_str(&text), text.len);
    } else {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not plain text", kind);
    }
    buf_free(&text);
    return source;
}

#define SNAPSHOT_48K 49179
#define SNAPSHOT_128K 131103

/* Some signatures are words, with which an article may start too. */
const char *detect_binary_format(struct bytes file)
{
    enum {
        HEAD = 16
    };
    bool may_be_text =
        file.len > 0 && file.data[0] != '%' && file.data[0] != '{' && file.data[0] < 0x80;
    for (size_t i = 0; i < MIN(file.len, HEAD) && may_be_text; i++)
        may_be_text = file.data[i] >= ' ' || (file.data[i] >= '\t' && file.data[i] <= '\r');
    return may_be_text ? NULL : kind_by_signature(file);
}

const char *foreign_binary(const char *name, struct bytes file)
{
    struct diag silent = { 0 };
    struct zx80_image image;
    if (kind_by_signature(file) != NULL)
        return kind_by_signature(file);
    if (kind_by_ending(name) != NULL)
        return kind_by_ending(name);
    if (tape_recognises(file))
        return "a Spectrum tape";
    if (zx80_image_read(&image, name, file, &silent))
        return "a ZX80 program";
    return file.len == SNAPSHOT_48K || file.len == SNAPSHOT_128K ? "a Spectrum snapshot"
                                                                 : "a binary file";
}

/* The first that has the most rows with one of its words wins. */
static const struct dialect {
    const char *name;
    const char *tool; /* that builds it */
    bool is_numbered;
    const char *words;
} dialects[] = {
    { "ACTION!", "actionc", false, " PROC FUNC OD FI BYTE CARD MODULE " },
    { "Atari BASIC", NULL, true, " GRAPHICS SETCOLOR DRAWTO POSITION TRAP COLOR LOCATE XIO " },
    { "Spectrum BASIC", "zxtap", true, " BEEP BORDER PAPER INK BRIGHT CIRCLE " },
    { "ZX81 BASIC", NULL, true, " FAST SLOW UNPLOT SCROLL RAND " },
    { "BBC BASIC", NULL, true, " VDU ENDPROC GCOL ENVELOPE " },
};

static bool is_listed(const char *words, const char *word, size_t len)
{
    for (const char *at = words; at[1] != '\0'; at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, word, len) == 0 && at[1 + len] == ' ')
            return true;
    }
    return false;
}

/* Only capitals at the start of a statement count, and nothing in a string or a remark. */
static bool has_word_of(const struct row *row, const struct dialect *dialect)
{
    bool quoted = false;
    bool starts = true;
    for (size_t at = row->first, len; at < row->last; at += MAX(len, 1)) {
        const char *word = row->chars + at;
        len = word_length(word, row->last - at);
        quoted ^= *word == '"';
        if (!quoted && (is_word(word, len, "REM") || (*word == ';' && !dialect->is_numbered)))
            break;
        if (!quoted && starts && len > 1 && is_listed(dialect->words, word, len))
            return true;
        if (*word != ' ')
            starts =
                *word == ':' || is_word(word, len, "THEN") || (at == row->first && is_digit(*word));
    }
    return false;
}

bool foreign_note_language(const struct text *text, const char *builder, struct diag *diag)
{
    size_t counts[COUNT_OF(dialects)] = { 0 };
    struct span firsts[COUNT_OF(dialects)] = { 0 };
    size_t best = 0;
    for (size_t at = 0; at < text_len(text);) {
        struct row row = row_at_offset(text, at);
        at += row.len + 1;
        for (size_t i = 0; i < COUNT_OF(dialects); i++) {
            if (row_opens_line(&row) != dialects[i].is_numbered || !has_word_of(&row, &dialects[i]))
                continue;
            if (counts[i]++ == 0)
                firsts[i] = text_span(text, row.offset + row.first, row.last - row.first);
            best = counts[i] > counts[best] ? i : best;
        }
    }
    const struct dialect *dialect = &dialects[best];
    if (counts[best] == 0 || (dialect->tool != NULL && strcmp(dialect->tool, builder) == 0))
        return false;
    diag_note(diag, firsts[best], "this looks like %s, which %s builds", dialect->name,
              dialect->tool != NULL ? dialect->tool : "none of these tools");
    return true;
}
