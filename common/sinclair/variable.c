#include "common/sinclair/variable.h"

#include "common/sinclair/number.h"

/* A description is cut after this much. */
#define SHOWN_CHARACTERS 64
#define SHOWN_NUMBERS 10

bool sinclair_take_variable(const struct variable_format *format, struct bytes *rest,
                            struct sinclair_variable *variable)
{
    if (rest->len < SINCLAIR_VARIABLE_HEAD_SIZE || rest->data[0] < SINCLAIR_STRING)
        return false;
    enum sinclair_variable_kind kind = rest->data[0] & ~SINCLAIR_LETTER_MASK;
    size_t head = 1;
    size_t len = SINCLAIR_NUMBER_SIZE;
    if (kind == SINCLAIR_LOOP) {
        len = 3 * len + format->loop_place_size;
    } else if (kind == SINCLAIR_LONG_NAME) {
        while (head < rest->len && (rest->data[head] & SINCLAIR_NAME_END) == 0)
            head++;
        head++;
    } else if (kind != SINCLAIR_SHORT_NAME) {
        head = SINCLAIR_VARIABLE_HEAD_SIZE;
        len = get_le16(rest->data + 1);
    }
    size_t size = head + len;
    if (size > rest->len)
        return false;
    *variable =
        (struct sinclair_variable){ kind, { rest->data, size }, { rest->data + head, len } };
    *rest = (struct bytes){ rest->data + size, rest->len - size };
    return true;
}

void sinclair_variable_name(const struct variable_format *format,
                            const struct sinclair_variable *variable, struct buf *codes)
{
    const uint8_t *at = variable->whole.data;
    buf_add_byte(codes, format->letter_bits | (*at & SINCLAIR_LETTER_MASK));
    while (variable->kind == SINCLAIR_LONG_NAME && ++at < variable->value.data)
        buf_add_byte(codes, *at & ~SINCLAIR_NAME_END);
}

static void add_string(const struct variable_format *format, struct buf *text, struct bytes string)
{
    buf_add_byte(text, '"');
    format->charset->write(string.data, MIN(string.len, SHOWN_CHARACTERS), text);
    buf_add_str(text, string.len > SHOWN_CHARACTERS ? "\"..." : "\"");
}

static void add_numbers(const struct variable_format *format, struct buf *text,
                        struct bytes numbers)
{
    size_t count = numbers.len / SINCLAIR_NUMBER_SIZE;
    for (size_t i = 0; i < MIN(count, SHOWN_NUMBERS); i++)
        buf_printf(text, "%.8g%s", format->number(numbers.data + i * SINCLAIR_NUMBER_SIZE),
                   i + 1 < count ? ", " : "");
    buf_add_str(text, count > SHOWN_NUMBERS ? "..." : "");
}

/* Takes them off the front of an array's value. False if it has none. */
static bool add_dimensions(struct buf *text, struct bytes *value)
{
    size_t size = value->len > 0 ? 1 + 2U * value->data[0] : 0;
    if (size <= 1 || size > value->len)
        return false;
    for (size_t at = 1; at < size; at += 2)
        buf_printf(text, "%c%u", at == 1 ? '(' : ',', get_le16(value->data + at));
    buf_add_byte(text, ')');
    *value = (struct bytes){ value->data + size, value->len - size };
    return true;
}

static bool add_variable(const struct variable_format *format, struct buf *text,
                         struct sinclair_variable variable)
{
    bool is_array =
        variable.kind == SINCLAIR_NUMBER_ARRAY || variable.kind == SINCLAIR_STRING_ARRAY;
    bool is_string = variable.kind == SINCLAIR_STRING || variable.kind == SINCLAIR_STRING_ARRAY;
    struct buf name = { 0 };
    sinclair_variable_name(format, &variable, &name);
    format->charset->write(name.data, name.len, text);
    buf_free(&name);
    buf_add_str(text, is_string ? "$" : "");
    if (is_array && !add_dimensions(text, &variable.value))
        return false;
    buf_add_str(text, " = ");
    if (variable.kind == SINCLAIR_LOOP)
        variable.value.len = SINCLAIR_NUMBER_SIZE;
    (is_string ? add_string : add_numbers)(format, text, variable.value);
    buf_add_byte(text, '\n');
    return true;
}

void sinclair_describe_variables(const struct variable_format *format, struct bytes variables,
                                 struct buf *text)
{
    struct sinclair_variable variable;
    size_t whole = text->len;
    while (sinclair_take_variable(format, &variables, &variable) &&
           add_variable(format, text, variable))
        whole = text->len;
    text->len = whole;
}
