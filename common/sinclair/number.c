#include "common/sinclair/number.h"

#include <math.h>

#define CARRY (INT64_C(1) << 32)

static const struct sinclair_number zero = { 0 };
static const struct sinclair_number too_big = { SINCLAIR_TOP_BIT, UINT8_MAX + 1, false };

/* `mantissa` has 32 bits, or is 2^32 after rounding up. Half the least number rounds up to it. */
static struct sinclair_number result(bool is_negative, int exponent, uint64_t mantissa)
{
    if (exponent <= 0)
        return exponent == 0 ? (struct sinclair_number){ SINCLAIR_TOP_BIT, 1, is_negative } : zero;
    if (mantissa > UINT32_MAX) {
        mantissa >>= 1;
        exponent++;
    }
    if (exponent > UINT8_MAX)
        return too_big;
    return (struct sinclair_number){ (uint32_t)mantissa, (int16_t)exponent, is_negative };
}

double sinclair_to_double(struct sinclair_number x)
{
    double size = ldexp(x.mantissa, x.exponent - SINCLAIR_BIAS - 32);
    return x.is_negative ? -size : size;
}

struct sinclair_number sinclair_from_double(double value)
{
    if (value == 0 || !isfinite(value))
        return value == 0 ? zero : too_big;
    int exponent;
    double fraction = frexp(value < 0 ? -value : value, &exponent);
    uint64_t doubled = (uint64_t)ldexp(fraction, 33);
    return result(value < 0, exponent + SINCLAIR_BIAS, (doubled + 1) >> 1);
}

/* Halves go toward plus infinity. */
static int64_t shift_rounding(int64_t value, int places)
{
    return places == 0 ? value : ((value >> (places - 1)) + 1) >> 1;
}

static int64_t signed_mantissa(struct sinclair_number x)
{
    return x.is_negative ? -(int64_t)x.mantissa : x.mantissa;
}

/* The smaller operand is first rounded to the larger's last place. */
struct sinclair_number sinclair_add(struct sinclair_number a, struct sinclair_number b)
{
    struct sinclair_number large = a.exponent >= b.exponent ? a : b;
    struct sinclair_number small = a.exponent >= b.exponent ? b : a;
    int places = large.exponent - small.exponent;
    if (places > 32 || sinclair_is_too_big(large))
        return large;
    int64_t sum = signed_mantissa(large) + shift_rounding(signed_mantissa(small), places);
    int carry = sum >= CARRY || sum < -CARRY;
    sum = shift_rounding(sum, carry);
    uint64_t size = (uint64_t)(sum < 0 ? -sum : sum);
    if (size == 0)
        return zero;
    int lost = size > UINT32_MAX ? 0 : __builtin_clz((uint32_t)size);
    return result(sum < 0, large.exponent + carry - lost, size << lost);
}

struct sinclair_number sinclair_multiply(struct sinclair_number a, struct sinclair_number b)
{
    if (sinclair_is_too_big(a) || sinclair_is_too_big(b))
        return too_big;
    if (sinclair_is_zero(a) || sinclair_is_zero(b))
        return zero;
    uint64_t product = (uint64_t)a.mantissa * b.mantissa;
    int lost = product >> 63 == 0;
    return result(a.is_negative != b.is_negative, a.exponent + b.exponent - SINCLAIR_BIAS - lost,
                  ((product >> (31 - lost)) + 1) >> 1);
}

static struct sinclair_number quotient_of(struct sinclair_number a, struct sinclair_number b,
                                          bool always_rounds)
{
    if (sinclair_is_too_big(a) || sinclair_is_too_big(b) || sinclair_is_zero(b))
        return too_big;
    if (sinclair_is_zero(a))
        return zero;
    uint64_t quotient = ((uint64_t)a.mantissa << 32) / b.mantissa;
    uint64_t remainder = ((uint64_t)a.mantissa << 32) % b.mantissa;
    int exponent = a.exponent - b.exponent + SINCLAIR_BIAS;
    bool is_negative = a.is_negative != b.is_negative;
    if (a.mantissa >= b.mantissa)
        return result(is_negative, exponent + 1, (quotient + 1) >> 1);
    return result(is_negative, exponent, quotient + (always_rounds && 2 * remainder >= b.mantissa));
}

struct sinclair_number sinclair_divide(struct sinclair_number a, struct sinclair_number b)
{
    return quotient_of(a, b, false);
}

struct sinclair_number sinclair_divide_rounding(struct sinclair_number a, struct sinclair_number b)
{
    return quotient_of(a, b, true);
}

void sinclair_add_digit(struct sinclair_digits *digits, unsigned digit)
{
    /* Below 2^28 there is nothing to round, and most literals are that small. */
    if (digits->value.exponent <= SINCLAIR_BIAS + 28)
        digits->value = sinclair_from_whole(sinclair_whole_part(digits->value) * 10 + digit);
    else
        digits->value = sinclair_add(sinclair_multiply(digits->value, sinclair_from_whole(10)),
                                     sinclair_from_whole(digit));
}

bool sinclair_add_decimal(struct sinclair_digits *digits, unsigned digit, sinclair_division *divide)
{
    digits->unit = divide(digits->unit, sinclair_from_whole(10));
    struct sinclair_number part = sinclair_multiply(sinclair_from_whole(digit), digits->unit);
    digits->value = sinclair_add(digits->value, part);
    return !sinclair_is_zero(part);
}
