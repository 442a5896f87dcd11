#include "player/machines/spectrum/variables.h"

#include "common/charset/spectrum.h"
#include "common/spectrum/number.h"
#include "player/machines/spectrum/spectrum.h"

/* The top three bits of a variable's first byte; the rest is its letter. */
enum kind {
    KIND_STRING = 2,
    KIND_NUMBER,
    KIND_NUMBER_ARRAY,
    KIND_LONG_NAME,
    KIND_STRING_ARRAY,
    KIND_LOOP,
};

enum {
    LETTER_MASK = 0x1F,
    LAST_LETTER = 0x80,
    LOOP_SIZE = 3 * SPECTRUM_NUMBER_SIZE + 3,
    SHOWN_CHARACTERS = 64,
    SHOWN_NUMBERS = 10,
};

/* Takes bytes off the front; NULL if there are too few. */
static const uint8_t *take(struct bytes *rest, size_t count)
{
    if (rest->len < count)
        return NULL;
    rest->data += count;
    rest->len -= count;
    return rest->data - count;
}

static void add_number(struct buf *text, const uint8_t *bytes)
{
    buf_printf(text, "%.8g", spectrum_number(bytes));
}

static void add_string(struct buf *text, struct bytes string)
{
    buf_add_byte(text, '"');
    spectrum_charset.write(string.data, MIN(string.len, SHOWN_CHARACTERS), text);
    buf_add_str(text, string.len > SHOWN_CHARACTERS ? "\"..." : "\"");
}

static bool add_scalar(struct buf *text, struct bytes *rest, enum kind kind)
{
    for (bool more = kind == KIND_LONG_NAME; more;) {
        const uint8_t *letter = take(rest, 1);
        if (letter == NULL)
            return false;
        spectrum_charset.write(&(uint8_t){ *letter & ~LAST_LETTER }, 1, text);
        more = !(*letter & LAST_LETTER);
    }
    const uint8_t *value = take(rest, kind == KIND_LOOP ? LOOP_SIZE : SPECTRUM_NUMBER_SIZE);
    if (value == NULL)
        return false;
    buf_add_str(text, " = ");
    add_number(text, value);
    return true;
}

static bool add_dimensions(struct buf *text, struct bytes *body)
{
    const uint8_t *count = take(body, 1);
    const uint8_t *sizes = count != NULL && *count > 0 ? take(body, 2 * *count) : NULL;
    if (sizes == NULL)
        return false;
    for (size_t i = 0; i < *count; i++)
        buf_printf(text, "%c%u", i == 0 ? '(' : ',', get_le16(sizes + 2 * i));
    buf_add_byte(text, ')');
    return true;
}

static void add_numbers(struct buf *text, struct bytes elements)
{
    for (unsigned i = 0; i < SHOWN_NUMBERS && elements.len >= SPECTRUM_NUMBER_SIZE; i++) {
        add_number(text, take(&elements, SPECTRUM_NUMBER_SIZE));
        buf_add_str(text, elements.len > 0 ? ", " : "");
    }
    buf_add_str(text, elements.len > 0 ? "..." : "");
}

static bool add_sized(struct buf *text, struct bytes *rest, enum kind kind)
{
    const uint8_t *size = take(rest, 2);
    if (size == NULL)
        return false;
    struct bytes body = { take(rest, get_le16(size)), get_le16(size) };
    buf_add_str(text, kind == KIND_NUMBER_ARRAY ? "" : "$");
    if (body.data == NULL || (kind != KIND_STRING && !add_dimensions(text, &body)))
        return false;
    buf_add_str(text, " = ");
    (kind == KIND_NUMBER_ARRAY ? add_numbers : add_string)(text, body);
    return true;
}

static bool add_variable(struct buf *text, struct bytes *rest)
{
    const uint8_t *first = take(rest, 1);
    if (first == NULL)
        return false;
    enum kind kind = *first >> 5;
    char letter = (char)('a' - 1 + (*first & LETTER_MASK));
    if (kind < KIND_STRING || !is_letter(letter))
        return false;
    buf_add_byte(text, letter);
    return kind & 1 ? add_scalar(text, rest, kind) : add_sized(text, rest, kind);
}

void spectrum_list_variables(const struct spectrum *zx, struct buf *text)
{
    uint16_t start = spectrum_word(zx, SYS_VARS), end = spectrum_word(zx, SYS_E_LINE);
    struct bytes rest = { zx->memory + start, end > start ? end - start : 0 };
    size_t whole = text->len;
    while (add_variable(text, &rest)) {
        buf_add_byte(text, '\n');
        whole = text->len;
    }
    text->len = whole;
}
