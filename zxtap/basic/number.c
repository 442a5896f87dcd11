/*
 * Makes the Spectrum's five-byte numbers from their digits, with the ROMs' own rounding errors.
 * common/sinclair/number.h has the arithmetic. A literal is stored as a small integer if it is 0,
 * or if it fits and was worked out with no fraction or division on the way.
 */
#include <stdio.h>
#include <string.h>

#include "common/sinclair/number.h"
#include "common/spectrum/number.h"
#include "zxtap/basic/tokenizer.h"

#define LARGEST_EXPONENT 127
#define MOST_DIGITS 10

const char *const zxtap_arithmetics[] = { "48k", "ts2068", NULL };

struct literal_value {
    sinclair_division *divide;
    struct sinclair_digits digits;
    bool is_whole;
};

static void scale(struct literal_value *literal, unsigned power, bool is_negative)
{
    struct sinclair_number *value = &literal->digits.value;
    literal->is_whole &= !is_negative || power == 0;
    for (struct sinclair_number factor = sinclair_from_whole(10); power > 0; power >>= 1) {
        if (power % 2 != 0)
            *value = (is_negative ? literal->divide : sinclair_multiply)(*value, factor);
        factor = sinclair_multiply(factor, factor);
    }
}

/* Applies what follows an E. */
static bool read_exponent(struct literal_value *literal, const char *at, const char *end)
{
    bool is_negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *first = at;
    unsigned power = 0;
    for (; at < end && is_digit(*at) && power <= LARGEST_EXPONENT; at++)
        power = power * 10 + (unsigned)(*at - '0');
    if (at == first || at < end || power > LARGEST_EXPONENT)
        return false;
    scale(literal, power, is_negative);
    return true;
}

bool zxtap_encode_literal(const char *text, size_t len, enum arithmetic arithmetic,
                          struct stored_number *number)
{
    struct literal_value literal = {
        .divide = arithmetic == ARITHMETIC_TS2068 ? sinclair_divide_rounding : sinclair_divide,
        .digits.unit = sinclair_from_whole(1),
        .is_whole = true,
    };
    const char *end = text + len;
    size_t count = 0;
    for (; text < end && is_digit(*text); text++, count++)
        sinclair_add_digit(&literal.digits, (unsigned)(*text - '0'));
    if (text < end && *text == '.') {
        for (text++; text < end && is_digit(*text); text++, count++)
            literal.is_whole &=
                !sinclair_add_decimal(&literal.digits, (unsigned)(*text - '0'), literal.divide);
    }
    if (text < end && (to_upper(*text) != 'E' || !read_exponent(&literal, text + 1, end)))
        return false;
    struct sinclair_number value = literal.digits.value;
    if (literal.is_whole && value.exponent <= SINCLAIR_BIAS + 16)
        *number = number_from_integer((uint16_t)sinclair_whole_part(value));
    else
        sinclair_pack(value, number->bytes);
    return count > 0 && !sinclair_is_too_big(value);
}

static void negate(struct stored_number *number)
{
    uint8_t *bytes = number->bytes;
    if (bytes[0] != 0) {
        bytes[1] |= 0x80;
    } else if (get_le16(bytes + 2) != 0) {
        bytes[1] = 0xFF;
        put_le16(bytes + 2, 0x10000U - get_le16(bytes + 2));
    }
}

bool zxtap_encode_value(const char *text, size_t len, enum arithmetic arithmetic,
                        struct stored_number *number)
{
    if (len == 2 + 2 * SPECTRUM_NUMBER_SIZE && is_word(text, 2, "0x")) {
        for (size_t i = 0; i < SPECTRUM_NUMBER_SIZE; i++) {
            int byte = hex_pair(text + 2 + 2 * i);
            if (byte < 0)
                return false;
            number->bytes[i] = (uint8_t)byte;
        }
        return true;
    }
    size_t sign = len > 0 && (text[0] == '-' || text[0] == '+');
    if (!zxtap_encode_literal(text + sign, len - sign, arithmetic, number))
        return false;
    if (text[0] == '-')
        negate(number);
    return true;
}

static bool write_if_exact(struct buf *out, const char *text, const uint8_t *bytes,
                           enum arithmetic arithmetic)
{
    struct stored_number number;
    bool exact = zxtap_encode_value(text, strlen(text), arithmetic, &number) &&
                 memcmp(number.bytes, bytes, SPECTRUM_NUMBER_SIZE) == 0;
    if (exact)
        buf_add_str(out, text);
    return exact;
}

void zxtap_write_value(struct buf *out, const uint8_t *bytes, enum arithmetic arithmetic)
{
    double value = spectrum_number(bytes);
    char text[32];
    for (int digits = 5; digits <= MOST_DIGITS; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (write_if_exact(out, text, bytes, arithmetic))
            return;
    }
    buf_add_str(out, "0x");
    for (size_t i = 0; i < SPECTRUM_NUMBER_SIZE; i++)
        buf_printf(out, "%02X", bytes[i]);
}
