#include "common/zx80/variable.h"

#include "common/charset/zx80.h"

#define MOST_CHARACTERS 32
#define MOST_ELEMENTS 8

static size_t size_of(struct bytes rest)
{
    if (rest.len < 2 || !zx80_is_letter(zx80_variable_letter(rest.data[0])))
        return 0;
    size_t size = 1;
    switch (rest.data[0] & ZX80_KIND_MASK) {
    case ZX80_KIND_STRING:
        while (size < rest.len && rest.data[size] != ZX80_QUOTE)
            size++;
        size++;
        break;
    case ZX80_KIND_LONG_NAME:
        while (size < rest.len && rest.data[size] < ZX80_INVERSE)
            size++;
        size += 3;
        break;
    case ZX80_KIND_ARRAY:
        size = zx80_array_size(rest.data[1]);
        break;
    case ZX80_KIND_NUMBER:
        size = ZX80_NUMBER_SIZE;
        break;
    case ZX80_KIND_LOOP:
        size = ZX80_LOOP_SIZE;
        break;
    default:
        return 0;
    }
    return size <= rest.len ? size : 0;
}

bool zx80_take_variable(struct bytes *rest, struct bytes *variable)
{
    *variable = (struct bytes){ rest->data, size_of(*rest) };
    *rest = (struct bytes){ rest->data + variable->len, rest->len - variable->len };
    return variable->len > 0;
}

static void describe_string(const uint8_t *codes, size_t len, struct buf *text)
{
    buf_add_str(text, "$ = \"");
    for (size_t i = 0; i < MIN(len, MOST_CHARACTERS); i++) {
        if (zx80_is_sign(codes[i]))
            buf_add_str(text, zx80_token_text(codes[i]));
        else
            zx80_write_character(codes[i], text);
    }
    buf_add_str(text, len > MOST_CHARACTERS ? "\"..." : "\"");
}

static void describe_array(const uint8_t *elements, unsigned top, struct buf *text)
{
    buf_printf(text, "(%u) =", top);
    for (size_t i = 0; i <= MIN(top, MOST_ELEMENTS - 1); i++)
        buf_printf(text, "%s %d", i > 0 ? "," : "", (int16_t)get_le16(elements + 2 * i));
    buf_add_str(text, top >= MOST_ELEMENTS ? ", ..." : "");
}

void zx80_describe_variable(struct bytes variable, struct buf *text)
{
    unsigned kind = variable.data[0] & ZX80_KIND_MASK;
    size_t value = kind == ZX80_KIND_LONG_NAME ? variable.len - 2 : 1;
    zx80_write_character(zx80_variable_letter(variable.data[0]), text);
    for (size_t i = 1; i < value; i++)
        zx80_write_character(variable.data[i] % ZX80_INVERSE, text);
    if (kind == ZX80_KIND_STRING)
        describe_string(variable.data + 1, variable.len - 2, text);
    else if (kind == ZX80_KIND_ARRAY)
        describe_array(variable.data + 2, variable.data[1], text);
    else
        buf_printf(text, " = %d", (int16_t)get_le16(variable.data + value));
}
