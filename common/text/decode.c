/* Reads text files as people save them, and names those that are not text. */
#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "common/base/utf8.h"
#include "common/charset/atari.h"
#include "common/media/media.h"
#include "common/media/tape.h"
#include "common/text/text.h"
#include "common/zx80/image.h"

#define LONGEST_ATASCII_ROW 128 /* on average; random bytes have an EOL in 256 */
#define BYTE_ORDER_MARK 0xFEFF
#define BLOCK 64 /* bytes; with a fixed size, compilers test many at once */
#define SNAPSHOT_48K 49179
#define SNAPSHOT_128K 131103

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

const char *detect_binary_format(struct bytes file)
{
    /* Some signatures are words, and an article may start with the same. PDF and RTF do not. */
    bool may_be_text =
        file.len > 0 && file.data[0] != '%' && file.data[0] != '{' && file.data[0] < 0x80;
    for (size_t i = 0; i < MIN(file.len, 16) && may_be_text; i++)
        may_be_text = file.data[i] >= ' ' || (file.data[i] >= '\t' && file.data[i] <= '\r');
    return may_be_text ? NULL : kind_by_signature(file);
}

/* Names a file that is surely not text. */
static const char *describe_binary(const char *name, struct bytes file)
{
    struct zx80_image image;
    if (kind_by_signature(file) != NULL)
        return kind_by_signature(file);
    if (kind_by_ending(name) != NULL)
        return kind_by_ending(name);
    if (tape_recognises(file))
        return "a Spectrum tape";
    if (zx80_image_read(&image, name, file, &(struct diag){ 0 }))
        return "a ZX80 program";
    return file.len == SNAPSHOT_48K || file.len == SNAPSHOT_128K ? "a Spectrum snapshot"
                                                                 : "a binary file";
}

static size_t count_bytes(struct bytes contents, uint8_t value, size_t first, size_t step)
{
    size_t count = 0;
    for (size_t i = first; i < contents.len; i += step)
        count += contents.data[i] == value;
    return count;
}

/* The encoding's name, if there is a byte order mark or most high bytes are 0; or else NULL. */
static const char *detect_utf16(struct bytes contents)
{
    uint16_t mark = contents.len >= 2 ? get_le16(contents.data) : 0;
    if (mark == BYTE_ORDER_MARK || mark == 0xFFFE)
        return mark == BYTE_ORDER_MARK ? "UTF-16LE" : "UTF-16BE";
    if (contents.len % 2 != 0 || memchr(contents.data, 0, contents.len) == NULL)
        return NULL;
    size_t even = count_bytes(contents, 0, 0, 2);
    size_t odd = count_bytes(contents, 0, 1, 2);
    if (MAX(even, odd) <= contents.len / 3 || MIN(even, odd) > contents.len / 20)
        return NULL;
    return odd > even ? "UTF-16LE" : "UTF-16BE";
}

/*
 * False if the host cannot convert that encoding. A unit that has no character becomes U+FFFD,
 * which is harmless in prose, and in a program is an error at its own place.
 */
static bool convert(struct bytes contents, const char *encoding, size_t unit, struct buf *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *from;
    memcpy(&from, &contents.data, sizeof from); /* iconv() wants it without its const */
    for (size_t left = contents.len; left > 0; from += unit, left -= unit) {
        size_t room = 3 * left;
        buf_reserve(out, room);
        char *to = (char *)out->data + out->len;
        bool is_stuck = iconv(converter, &from, &left, &to, &room) == SIZE_MAX && errno == EILSEQ;
        out->len = (size_t)(to - (char *)out->data);
        if (!is_stuck || left < unit)
            break;
        utf8_write(out, UTF8_REPLACEMENT);
    }
    iconv_close(converter);
    return true;
}

static void from_atascii(struct bytes contents, struct buf *out)
{
    for (size_t i = 0; i < contents.len; i++) {
        uint8_t byte = contents.data[i];
        if (byte == ATARI_EOL)
            buf_add_byte(out, '\n');
        else
            utf8_write(out,
                       byte >= ' ' && byte <= '~' && byte != '{' ? byte : NATIVE_BYTE_BASE + byte);
    }
}

/* ATASCII is mostly printable, and ends its rows with EOL. The codes of LF and CR are graphics. */
static bool is_atascii(struct bytes contents)
{
    /* A BASIC listing may have any codes in its strings, and has long lines. */
    bool is_listing = contents.len > 4 && contents.data[contents.len - 1] == ATARI_EOL &&
                      (is_digit(contents.data[0]) || is_digit(contents.data[3]));
    if (is_listing)
        return true;
    size_t ends = count_bytes(contents, ATARI_EOL, 0, 1);
    size_t printable = ends;
    for (size_t i = 0; i < contents.len; i++)
        printable += (contents.data[i] & 0x7F) >= ' '; /* in inverse video too */
    if (ends <= count_bytes(contents, '\n', 0, 1) || ends <= count_bytes(contents, '\r', 0, 1))
        return false;
    if (printable == contents.len && contents.data[contents.len - 1] == ATARI_EOL)
        return true;
    return printable > contents.len * 2 / 3 && ends * LONGEST_ATASCII_ROW > contents.len;
}

static bool to_utf8(struct bytes contents, struct buf *out)
{
    const char *utf16 = detect_utf16(contents);
    if (utf16 != NULL)
        return convert(contents, utf16, 2, out);
    if (utf8_is_valid((const char *)contents.data, contents.len))
        buf_add(out, contents.data, contents.len);
    else if (is_atascii(contents))
        from_atascii(contents, out);
    else
        return convert(contents, "WINDOWS-1252", 1, out);
    return true;
}

/* CP/M, DOS and XMODEM end a file with Ctrl-Z, or pad it with that or with zeros. */
static struct bytes drop_padding(struct buf *text)
{
    /* "" stands for a zero. The last two are Ctrl-Z and zero as they come from ATASCII. */
    static const char *const pads[] = { "\x1A", "\x1A\n", "\x1A\r\n", "", "\uE01A", "\uE000" };
    size_t whole = text->len;
    for (size_t i = 0; i < COUNT_OF(pads);) {
        size_t len = MAX(strlen(pads[i]), 1);
        bool is_there = text->len >= len && memcmp(text->data + text->len - len, pads[i], len) == 0;
        text->len -= is_there ? len : 0;
        i = is_there ? 0 : i + 1;
    }
    /* A file of nothing but zeros is binary, not empty. */
    if (text->len == 0 && whole > 0 && text->data[0] == 0)
        text->len = whole;
    return buf_bytes(text);
}

/*
 * These end rows only in a text with no LF or CR. They are the Atari's EOL, as an editor saves it
 * after reading it as Latin-1 or Windows-1252, and Unicode's own line ends.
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

/* Most files have only printable ASCII and LFs, and need no decoding at all. */
static bool is_tidy_ascii(struct bytes contents)
{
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
    const char *format = detect_binary_format(contents);
    if (format == NULL && contents.len <= TEXT_SIZE_LIMIT && is_tidy_ascii(contents))
        return source_new(arena, name, (const char *)contents.data, contents.len);

    struct buf text = { 0 };
    const struct source *source = NULL;
    if (contents.len >= 4 && get_le32(contents.data) == BYTE_ORDER_MARK) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is UTF-32; save it as UTF-8");
    } else if (format != NULL) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not plain text", format);
    } else if (contents.len > TEXT_SIZE_LIMIT) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "the text is over the limit of %u MiB",
                        TEXT_SIZE_LIMIT >> 20);
    } else if (!to_utf8(contents, &text)) {
        diag_file_error(diag, STATUS_HOST, name,
                        "this system's iconv cannot read the file's encoding; save it as UTF-8");
    } else if (is_binary(contents, drop_padding(&text))) {
        diag_file_error(diag, STATUS_BAD_INPUT, name, "this is %s, not plain text",
                        describe_binary(name, contents));
    } else {
        tidy_rows(&text);
        source = source_new(arena, name, buf_str(&text), text.len);
    }
    buf_free(&text);
    return source;
}
