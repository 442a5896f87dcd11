/*
 * Makes BASIC's five-byte numbers from their digits, with the ROMs' own rounding errors, since a
 * program can depend on them. common/spectrum/number.h has the format, and reads it.
 *
 * The value is built up as the editor builds it, with each step rounded to 32 bits. A whole digit
 * is added to ten times the value so far. For each decimal, a unit is divided by ten, and that many
 * of the unit are added. So .5 is five times (1 / 10). Sinclair's division truncates that tenth,
 * which gives 7F 7F FF FF FF, a little under a half; Timex's rounds it, which gives 80 00 00 00 00.
 */
#include <stdio.h>
#include <string.h>

#include "common/spectrum/number.h"
#include "zxtap/basic/tokenizer.h"

#define BIAS 128
#define TOP_BIT 0x80000000U
#define LARGEST_EXPONENT 127
#define MOST_DIGITS 10

const char *const zxtap_arithmetics[] = { "48k", "ts2068", NULL };

/* Never negative. With exponent 0 it is the small integer `mantissa`. */
struct unpacked_number {
    int exponent;
    uint32_t mantissa;
};

struct calculator {
    enum arithmetic arithmetic;
    bool overflowed;
};

static bool is_zero(struct unpacked_number value)
{
    return value.mantissa == 0;
}

static struct unpacked_number as_float(struct unpacked_number value)
{
    if (value.exponent != 0 || is_zero(value))
        return value;
    for (value.exponent = BIAS + 32; (value.mantissa & TOP_BIT) == 0; value.exponent--)
        value.mantissa <<= 1;
    return value;
}

/* `mantissa` has 32 bits, or is 2^32 after rounding up. */
static struct unpacked_number result(struct calculator *calculator, int exponent, uint64_t mantissa)
{
    if (exponent <= 0)
        return exponent == 0 ? (struct unpacked_number){ 1, TOP_BIT }
                             : (struct unpacked_number){ 0 };
    if (mantissa > UINT32_MAX) {
        mantissa >>= 1;
        exponent++;
    }
    calculator->overflowed |= exponent > UINT8_MAX;
    return (struct unpacked_number){ MIN(exponent, UINT8_MAX), (uint32_t)mantissa };
}

static uint64_t shift_rounding(uint64_t value, int places)
{
    return places == 0 ? value : ((value >> (places - 1)) + 1) >> 1;
}

static struct unpacked_number add(struct calculator *calculator, struct unpacked_number a,
                                  struct unpacked_number b)
{
    if (a.exponent == 0 && b.exponent == 0 && a.mantissa + b.mantissa <= UINT16_MAX)
        return (struct unpacked_number){ 0, a.mantissa + b.mantissa };
    a = as_float(a);
    b = as_float(b);
    struct unpacked_number large = a.exponent >= b.exponent ? a : b;
    struct unpacked_number small = a.exponent >= b.exponent ? b : a;
    int places = large.exponent - small.exponent;
    uint64_t sum = large.mantissa + (places > 32 ? 0 : shift_rounding(small.mantissa, places));
    int carry = sum > UINT32_MAX;
    return result(calculator, large.exponent + carry, shift_rounding(sum, carry));
}

static struct unpacked_number multiply(struct calculator *calculator, struct unpacked_number a,
                                       struct unpacked_number b)
{
    if (is_zero(a) || is_zero(b))
        return (struct unpacked_number){ 0 };
    if (a.exponent == 0 && b.exponent == 0 && a.mantissa * b.mantissa <= UINT16_MAX)
        return (struct unpacked_number){ 0, a.mantissa * b.mantissa };
    a = as_float(a);
    b = as_float(b);
    uint64_t product = (uint64_t)a.mantissa * b.mantissa;
    int lost = product >> 63 == 0;
    return result(calculator, a.exponent + b.exponent - BIAS - lost,
                  shift_rounding(product, 32 - lost));
}

static struct unpacked_number divide(struct calculator *calculator, struct unpacked_number a,
                                     struct unpacked_number b)
{
    if (is_zero(a) || is_zero(b))
        return (struct unpacked_number){ 0 };
    a = as_float(a);
    b = as_float(b);
    uint64_t quotient = ((uint64_t)a.mantissa << 32) / b.mantissa;
    uint64_t remainder = ((uint64_t)a.mantissa << 32) % b.mantissa;
    int exponent = a.exponent - b.exponent + BIAS;
    if (a.mantissa >= b.mantissa)
        return result(calculator, exponent + 1, shift_rounding(quotient, 1));
    bool rounds_up = calculator->arithmetic == ARITHMETIC_TS2068 && 2 * remainder >= b.mantissa;
    return result(calculator, exponent, quotient + rounds_up);
}

static const struct unpacked_number ten = { 0, 10 };

static struct unpacked_number digit_at(const char *text)
{
    return (struct unpacked_number){ 0, (uint32_t)(*text - '0') };
}

static struct unpacked_number scale(struct calculator *calculator, struct unpacked_number value,
                                    unsigned power, bool negative)
{
    for (struct unpacked_number factor = ten; power > 0; power >>= 1) {
        if (power % 2 != 0)
            value = (negative ? divide : multiply)(calculator, value, factor);
        if (power > 1)
            factor = multiply(calculator, factor, factor);
    }
    return value;
}

/* Applies what follows an E. */
static bool read_exponent(struct calculator *calculator, const char *at, const char *end,
                          struct unpacked_number *value)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *first = at;
    unsigned power = 0;
    for (; at < end && is_digit(*at) && power <= LARGEST_EXPONENT; at++)
        power = power * 10 + (unsigned)(*at - '0');
    if (at == first || at < end || power > LARGEST_EXPONENT)
        return false;
    *value = scale(calculator, *value, power, negative);
    return true;
}

static struct stored_number stored(struct unpacked_number value)
{
    if (value.exponent == 0)
        return number_from_integer((uint16_t)value.mantissa);
    uint32_t bits = value.mantissa & ~TOP_BIT;
    return (struct stored_number){ { (uint8_t)value.exponent, (uint8_t)(bits >> 24),
                                     (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits } };
}

bool zxtap_encode_literal(const char *text, size_t len, enum arithmetic arithmetic,
                          struct stored_number *number)
{
    struct calculator calculator = { arithmetic, false };
    const char *end = text + len;
    struct unpacked_number value = { 0 };
    size_t digits = 0;
    for (; text < end && is_digit(*text); text++, digits++)
        value = add(&calculator, digit_at(text), multiply(&calculator, value, ten));
    if (text < end && *text == '.') {
        struct unpacked_number unit = { 0, 1 };
        for (text++; text < end && is_digit(*text); text++, digits++) {
            unit = divide(&calculator, unit, ten);
            value = add(&calculator, value, multiply(&calculator, digit_at(text), unit));
        }
    }
    if (text < end &&
        (to_upper(*text) != 'E' || !read_exponent(&calculator, text + 1, end, &value)))
        return false;
    *number = stored(value);
    return digits > 0 && !calculator.overflowed;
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
