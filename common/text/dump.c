/*
 * Every magazine laid its dumps out differently, so the layout is found from the rows:
 *
 *     EA60  21 00 58 3E 07 C9   = 391        hex address, hex bytes, decimal sum
 *     60000 2100583E07C9 87                  decimal address, a run of hex, the sum's low byte
 *     33,0,88,62,7,201                       decimal bytes alone
 *
 * Each layout is tried on all the rows, and the one that most of them bear out is taken. A row that
 * does not is an error, and so is a dump that two layouts fit equally well.
 */
#include <limits.h>
#include <string.h>

#include "common/base/path.h"
#include "common/text/intake.h"
#include "common/text/text.h"

#define SEPARATORS " \t,:=;|/*-()"
#define SHORTEST_BARE_RUN 12 /* hex digits, in a file that has nothing else to show it is text */
#define LARGEST_DUMP (1U << 20)

enum dump_checksum {
    CHECK_NONE,
    CHECK_SUM,
    CHECK_LOW_BYTE,
    CHECK_SUM_WITH_ADDRESS,
    CHECK_LOW_BYTE_WITH_ADDRESS,
    CHECK_XOR,
    CHECK_KINDS,
};

struct dump_layout {
    int address_radix; /* 0 if the rows have no addresses */
    int radix, check_radix;
    enum dump_checksum checksum;
};

struct dump_row {
    size_t first, count;                /* fields */
    bool marks_address, marks_checksum; /* by a colon or an equals sign */
};

struct dump {
    VEC(struct span) fields;
    VEC(struct dump_row) rows;
    long address;
    size_t row_bytes;   /* of the text */
    bool has_odd_bytes; /* in a field, which are not printable ASCII */
};

/* The field without any $, &, #, 0x or h. Any of those sets the radix to 16. */
static struct span digits_of(struct span field, int *radix)
{
    const char *text = span_text(field);
    uint32_t prefix = strchr("$&#", text[0]) != NULL      ? 1
                      : has_prefix(text, field.len, "0x") ? 2
                                                          : 0;
    uint32_t suffix = field.len > prefix + 1 && to_upper(text[field.len - 1]) == 'H';
    *radix = prefix + suffix > 0 ? 16 : *radix;
    return (struct span){ field.source, field.start + prefix, field.len - prefix - suffix };
}

/* -1 if it is no number in that radix. */
static long value_of(struct span field, int radix)
{
    struct span digits = digits_of(field, &radix);
    long value = digits.len > 0 && digits.len <= 8 ? 0 : -1;
    for (size_t i = 0; i < digits.len && value >= 0; i++) {
        int digit = hex_value(span_text(digits)[i]);
        value = digit >= 0 && digit < radix && value < 1L << 24 ? value * radix + digit : -1;
    }
    return value;
}

static bool add_bytes(struct span field, int radix, struct buf *out)
{
    int own_radix = radix;
    struct span digits = digits_of(field, &own_radix);
    if (radix == 10 || own_radix != radix || digits.len < field.len) {
        long value = value_of(field, radix);
        buf_add_byte(out, (unsigned)value);
        return value >= 0 && value <= UINT8_MAX && digits.len <= 3;
    }
    for (size_t i = 0; i < digits.len; i += 2) {
        int value = i + 1 < digits.len ? hex_pair(span_text(digits) + i) : -1;
        if (value < 0)
            return false;
        buf_add_byte(out, (unsigned)value);
    }
    return true;
}

static long checksum_of(enum dump_checksum kind, struct bytes bytes, long address)
{
    long sum = kind == CHECK_SUM_WITH_ADDRESS || kind == CHECK_LOW_BYTE_WITH_ADDRESS ? address : 0;
    for (size_t i = 0; i < bytes.len; i++)
        sum = kind == CHECK_XOR ? sum ^ bytes.data[i] : sum + bytes.data[i];
    return kind == CHECK_LOW_BYTE || kind == CHECK_LOW_BYTE_WITH_ADDRESS ? sum % 256 : sum;
}

/* How well a layout fits. */
struct dump_fit {
    size_t errors;
    size_t good_addresses, good_sums;
};

static void report(struct diag *diag, struct span span, const char *what, long value, int radix)
{
    diag_error(diag, span, radix == 16 ? "%s %lX" : "%s %ld", what, value);
}

static struct dump_fit read_rows(const struct dump *dump, struct dump_layout layout,
                                 struct diag *diag, struct buf *out)
{
    struct dump_fit fit = { 0 };
    unsigned earlier = diag->errors;
    long next = dump->address;
    out->len = 0;
    for (size_t i = 0; i < dump->rows.count; i++) {
        const struct dump_row *row = &dump->rows.items[i];
        const struct span *field = &dump->fields.items[row->first];
        const struct span *end = field + row->count - (layout.checksum != CHECK_NONE);
        long address = layout.address_radix != 0 ? value_of(*field, layout.address_radix) : 0;
        /* A dump may count from 0, wherever it is to load. */
        bool is_free = i == 0 && address >= 0 && (address == 0 || next < 0);
        if (layout.address_radix != 0 && !is_free && (address != next || address < 0))
            report(diag, *field,
                   i == 0 ? "this dump starts elsewhere than at the address given, which is"
                          : "this row's address should be",
                   next, layout.address_radix);
        else if (layout.address_radix != 0)
            fit.good_addresses += !is_free;
        size_t start = out->len;
        unsigned errors = diag->errors;
        for (field += layout.address_radix != 0; field < end; field++) {
            if (!add_bytes(*field, layout.radix, out))
                report(diag, *field, "expected a byte, from 0 to", UINT8_MAX, layout.radix);
        }
        struct bytes bytes = { out->data + start, out->len - start };
        /* A wrong address is a misprint if the next row goes on from the right one. */
        long after = i + 1 < dump->rows.count && layout.address_radix != 0
                         ? value_of(dump->fields.items[row[1].first], layout.address_radix)
                         : -1;
        next = (after == next + (long)bytes.len ? next : address) + (long)bytes.len;
        long sum = checksum_of(layout.checksum, bytes, address);
        if (bytes.len == 0)
            report(diag, dump->fields.items[row->first], "expected bytes in this row, from 0 to",
                   UINT8_MAX, layout.radix);
        else if (layout.checksum != CHECK_NONE && sum == value_of(*end, layout.check_radix))
            fit.good_sums += sum > 0 && bytes.len > 1;
        else if (layout.checksum != CHECK_NONE && diag->errors == errors)
            report(diag, *end, "this checksum is wrong: the row's bytes give", sum,
                   layout.check_radix);
    }
    fit.errors = diag->errors - earlier;
    return fit;
}

/* Whether a column is set off from the bytes, by a sign or by its width, in most rows. */
static bool has_column(const struct dump *dump, bool is_last)
{
    size_t count = 0;
    for (size_t i = 0; i < dump->rows.count; i++) {
        const struct dump_row *row = &dump->rows.items[i];
        const struct span *fields = &dump->fields.items[row->first];
        struct span edge = fields[is_last ? row->count - 1 : 0];
        struct span middle = fields[row->count / 2 - (row->count == 2 && is_last)];
        bool is_long = row->count > 2 ? edge.len > 3 : !is_last && (edge.len == 4 || edge.len == 5);
        bool is_wide = is_long && edge.len != middle.len;
        count += is_wide || (is_last ? row->marks_checksum : row->marks_address);
    }
    return count * 2 > dump->rows.count;
}

/* Higher is better; LONG_MIN if the layout claims a column that the rows do not bear out. */
static long score_of(const struct dump *dump, struct dump_layout layout, struct dump_fit fit)
{
    size_t rows = dump->rows.count;
    bool has_addresses = has_column(dump, false);
    bool has_sums = has_column(dump, true);
    bool addresses_fit = fit.good_addresses * 2 >= rows;
    bool sums_fit = fit.good_sums * 3 >= rows;
    if (layout.address_radix != 0 ? !has_addresses && !addresses_fit : has_addresses)
        return LONG_MIN;
    if (layout.checksum != CHECK_NONE ? !has_sums && !sums_fit && !addresses_fit : has_sums)
        return LONG_MIN;
    return 4 * (long)(fit.good_addresses + fit.good_sums) - (long)fit.errors;
}

static bool read_dump(const struct dump *dump, struct diag *diag, struct buf *out)
{
    struct dump_layout best = { 0 };
    long best_score = LONG_MIN;
    bool is_tied = false;
    struct buf bytes = { 0 };
    /* Every combination of the three radixes and the checksum, the plainest first. */
    for (int n = 0; n < 3 * 2 * 2 * CHECK_KINDS; n++) {
        static const int radixes[] = { 16, 10, 0 };
        struct dump_layout layout = { radixes[2 - n % 3], radixes[n / 3 % 2], radixes[n / 6 % 2],
                                      (enum dump_checksum)(n / 12) };
        long score = score_of(dump, layout, read_rows(dump, layout, &(struct diag){ 0 }, &bytes));
        if (score > best_score) {
            best = layout;
            best_score = score;
            is_tied = false;
            out->len = 0;
            buf_add(out, bytes.data, bytes.len);
        } else if (score == best_score && score > LONG_MIN) {
            is_tied |= bytes.len != out->len ||
                       (bytes.len > 0 && memcmp(bytes.data, out->data, bytes.len) != 0);
        }
    }
    buf_free(&bytes);
    if (read_rows(dump, best, diag, out).errors > 0)
        return false;
    if (is_tied)
        diag_error(diag, dump->fields.items[0],
                   "these bytes may be hex or decimal; write them as $21, or 033, to say which");
    return !is_tied;
}

/* A web page leaves no-break spaces between the columns. */
static size_t separator_length(const char *text)
{
    size_t len = strspn(text, SEPARATORS);
    while (strncmp(text + len, "\xC2\xA0", 2) == 0)
        len += 2 + strspn(text + len + 2, SEPARATORS);
    return len;
}

static bool is_numeral(struct span field)
{
    int radix = 16;
    struct span digits = digits_of(field, &radix);
    return digits.len > 0 && strspn(span_text(digits), "0123456789ABCDEFabcdef") >= digits.len;
}

/* Keeps the row, unless it is a title or a comment. */
static void split_row(struct dump *dump, struct span text)
{
    const char *chars = span_text(text);
    struct dump_row row = { .first = dump->fields.count };
    long balance = 0;
    size_t pairs = 0;
    bool has_digit = false;
    bool has_odd_bytes = false;
    bool follows_mark = false;
    for (size_t at = separator_length(chars), len; at < text.len;
         at += len + separator_length(chars + at + len)) {
        for (len = 0; at + len < text.len && separator_length(chars + at + len) == 0; len++)
            has_odd_bytes |= chars[at + len] <= ' ' || chars[at + len] > '~';
        struct span field = { text.source, text.start + (uint32_t)at, (uint32_t)len };
        size_t sign = at + len + strspn(chars + at + len, " \t");
        bool is_marked = chars[sign] == ':' || chars[sign] == '=' || chars[sign] == '(';
        row.marks_checksum = follows_mark && row.count > 1;
        follows_mark = is_marked;
        row.marks_address |= row.count == 0 && is_marked;
        has_digit |= strcspn(chars + at, "0123456789\n") < len;
        balance += is_numeral(field) ? (long)len : -(long)len;
        pairs += len == 2;
        VEC_PUSH(&dump->fields, field);
        row.count++;
    }
    /* A title or a comment has words; a row with a slip in it still has many digits, or pairs. */
    size_t digits = 0;
    for (size_t at = 0; at < text.len; at++)
        digits += is_digit(chars[at]);
    bool is_remark = chars[0] == ';' || (chars[0] == '#' && chars[1] == ' ');
    bool is_data = balance > 0 || (has_digit && (digits * 4 > text.len || pairs * 2 > row.count));
    if (is_remark || !is_data)
        return;
    VEC_PUSH(&dump->rows, row);
    dump->has_odd_bytes |= has_odd_bytes;
    dump->row_bytes += text.len + 1;
}

bool dump_decode(struct build *build, const char *path, long address, struct bytes *contents)
{
    const struct source *source =
        contents->len <= LARGEST_DUMP
            ? text_decode(build->arena, path_shown(path), *contents, &(struct diag){ 0 })
            : NULL;
    if (source == NULL)
        return true;
    struct dump dump = { .address = address };
    for (uint32_t row = 1; row <= source->row_count; row++)
        split_row(&dump, source_row(source, row));
    /* Machine code may pass for text by chance. A dump is plain ASCII, and mostly rows. */
    bool is_dump = !dump.has_odd_bytes && dump.rows.count > 0 &&
                   (dump.row_bytes * 2 > source->len || dump.rows.count > 3) &&
                   (dump.fields.count > 2 || dump.row_bytes > SHORTEST_BARE_RUN);
    struct buf bytes = { 0 };
    bool ok = !is_dump || read_dump(&dump, build->diag, &bytes);
    if (is_dump && ok)
        *contents = (struct bytes){ arena_copy(build->arena, bytes.data, bytes.len), bytes.len };
    buf_free(&bytes);
    VEC_FREE(&dump.fields);
    VEC_FREE(&dump.rows);
    return ok;
}
