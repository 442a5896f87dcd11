#include "common/spectrum/variable.h"

#include "common/spectrum/number.h"

const struct variable_format spectrum_variables = { &spectrum_charset, 0x60, 3, spectrum_number };

#define LOOP_VALUE_SIZE (3 * SPECTRUM_NUMBER_SIZE + 3)

bool spectrum_take_variable(struct bytes *rest, struct spectrum_variable *variable)
{
    if (rest->len < SPECTRUM_VARIABLE_HEAD_SIZE || rest->data[0] < SPECTRUM_STRING)
        return false;
    enum spectrum_variable_kind kind = rest->data[0] & ~SPECTRUM_LETTER_MASK;
    size_t head = 1;
    size_t len = kind == SPECTRUM_LOOP ? LOOP_VALUE_SIZE : SPECTRUM_NUMBER_SIZE;
    if (kind == SPECTRUM_LONG_NAME) {
        while (head < rest->len && (rest->data[head] & SPECTRUM_NAME_END) == 0)
            head++;
        head++;
    } else if (kind != SPECTRUM_SHORT_NAME && kind != SPECTRUM_LOOP) {
        head = SPECTRUM_VARIABLE_HEAD_SIZE;
        len = get_le16(rest->data + 1);
    }
    size_t size = head + len;
    if (size > rest->len)
        return false;
    *variable =
        (struct spectrum_variable){ kind, { rest->data, size }, { rest->data + head, len } };
    *rest = (struct bytes){ rest->data + size, rest->len - size };
    return true;
}

void spectrum_variable_name(const struct spectrum_variable *variable, struct buf *codes)
{
    const uint8_t *at = variable->whole.data;
    buf_add_byte(codes, 'a' - 1 + (*at & SPECTRUM_LETTER_MASK));
    while (variable->kind == SPECTRUM_LONG_NAME && ++at < variable->value.data)
        buf_add_byte(codes, *at & ~SPECTRUM_NAME_END);
}
