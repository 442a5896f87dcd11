#include "zxtap/list/spell_variable.h"

#include <string.h>

#include "zxtap/list/spell.h"
#include "zxtap/listing/variables.h"

static void write_numbers(struct buf *out, const uint8_t *bytes, size_t count,
                          enum arithmetic arithmetic)
{
    for (size_t i = 0; i < count; i++) {
        buf_add_byte(out, i == 0 ? '=' : ',');
        number_write_value(out, bytes + i * SPECTRUM_NUMBER_SIZE, arithmetic);
    }
}

/* Leaves out the elements at the end that are still as DIM made them. */
static void write_array(struct buf *out, struct bytes body, bool is_string,
                        enum arithmetic arithmetic)
{
    size_t start = body.len > 0 ? 1 + 2 * (size_t)body.data[0] : 0;
    if (start < 3 || start > body.len)
        return;
    for (size_t at = 1; at < start; at += 2)
        buf_printf(out, "%c%u", at == 1 ? '(' : ',', get_le16(body.data + at));
    buf_add_byte(out, ')');
    size_t width = is_string ? get_le16(body.data + start - 2) : SPECTRUM_NUMBER_SIZE;
    size_t end = body.len;
    while (end > start && body.data[end - 1] == (is_string ? ' ' : 0))
        end--;
    for (size_t at = start; at < end && width > 0 && at + width <= body.len; at += width) {
        buf_add_byte(out, at == start ? '=' : ',');
        if (is_string)
            spell_padded(out, (struct bytes){ body.data + at, width });
        else
            number_write_value(out, body.data + at, arithmetic);
    }
}

static void write_variable(struct buf *out, struct bytes variable, enum arithmetic arithmetic)
{
    const uint8_t *end = variable.data + variable.len;
    struct bytes body = { variable.data + VARIABLE_HEAD_SIZE, variable.len - VARIABLE_HEAD_SIZE };
    enum variable_kind kind = variable_kind_of(variable.data[0]);
    buf_add_byte(out, 'a' - 1 + (variable.data[0] & VARIABLE_LETTER_MASK));
    switch (kind) {
    case VARIABLE_STRING:
        buf_add_str(out, "$=");
        spell_quoted(out, body);
        break;
    case VARIABLE_STRING_ARRAY:
    case VARIABLE_NUMBER_ARRAY:
        buf_add_str(out, kind == VARIABLE_STRING_ARRAY ? "$" : "");
        write_array(out, body, kind == VARIABLE_STRING_ARRAY, arithmetic);
        break;
    case VARIABLE_LOOP:
        write_numbers(out, variable.data + 1, 3, arithmetic);
        buf_printf(out, ",%u,%u", get_le16(end - 3), end[-1]);
        break;
    default:
        for (const uint8_t *p = variable.data + 1; p < end - SPECTRUM_NUMBER_SIZE; p++)
            buf_add_byte(out, *p & ~VARIABLE_LAST_CHARACTER);
        write_numbers(out, end - SPECTRUM_NUMBER_SIZE, 1, arithmetic);
        break;
    }
}

bool spell_variable(struct buf *out, struct bytes variable, struct tokenizer *tokenizer)
{
    size_t start = out->len;
    write_variable(out, variable, tokenizer->options.arithmetic);
    struct buf back = { 0 };
    struct finding fault;
    bool exact = variable_read(tokenizer, (const char *)out->data + start, out->len - start, &back,
                               &fault) &&
                 back.len == variable.len && memcmp(back.data, variable.data, back.len) == 0;
    buf_free(&back);
    if (!exact)
        out->len = start;
    return exact;
}
