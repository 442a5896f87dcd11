/*
 * This folder holds what the ZX81's BASIC and the Spectrum's have in common: the arithmetic, the
 * operators and the layout of variables.
 *
 * A number is stored in five bytes, as a fraction from 0.5 up to 1 times a power of two:
 *
 *     ee mm mm mm mm     the power is ee - 128; zero is all zeros
 *
 * The fraction's top bit is always 1, so the sign is stored in its place: 82 A0 00 00 00 is -2.5.
 * The operations here have the ROMs' own rounding errors, since a program can depend on them.
 */
#ifndef COMMON_SINCLAIR_NUMBER_H
#define COMMON_SINCLAIR_NUMBER_H

#include "common/base/util.h"

#define SINCLAIR_NUMBER_SIZE 5
#define SINCLAIR_BIAS 128
#define SINCLAIR_TOP_BIT 0x80000000U

/* All zeros is 0. It fits a register. */
struct sinclair_number {
    uint32_t mantissa; /* with its top bit set */
    int16_t exponent;  /* as stored, or more than a byte holds after an overflow */
    bool is_negative;
};

/* Whether an operation overflowed, or divided by zero. Any operation on such a result does too. */
static inline bool sinclair_is_too_big(struct sinclair_number x)
{
    return x.exponent > UINT8_MAX;
}

static inline bool sinclair_is_zero(struct sinclair_number x)
{
    return x.exponent == 0;
}

static inline bool sinclair_is_positive(struct sinclair_number x)
{
    return x.exponent != 0 && !x.is_negative;
}

static inline struct sinclair_number sinclair_unpack(const uint8_t *bytes)
{
    uint32_t bits = (uint32_t)get_be16(bytes + 1) << 16 | get_be16(bytes + 3);
    if (bytes[0] == 0)
        return (struct sinclair_number){ 0 };
    return (struct sinclair_number){ bits | SINCLAIR_TOP_BIT, bytes[0], bits >> 31 };
}

static inline void sinclair_pack(struct sinclair_number x, uint8_t *bytes)
{
    bytes[0] = (uint8_t)x.exponent;
    bytes[1] = (uint8_t)((x.mantissa >> 24 & 0x7F) | (unsigned)x.is_negative << 7);
    bytes[2] = (uint8_t)(x.mantissa >> 16);
    bytes[3] = (uint8_t)(x.mantissa >> 8);
    bytes[4] = (uint8_t)x.mantissa;
}

static inline struct sinclair_number sinclair_from_whole(uint32_t value)
{
    if (value == 0)
        return (struct sinclair_number){ 0 };
    int zeros = __builtin_clz(value);
    return (struct sinclair_number){ value << zeros, (int16_t)(SINCLAIR_BIAS + 32 - zeros), false };
}

/* The whole part of its size, which must be below 2^32. */
static inline uint32_t sinclair_whole_part(struct sinclair_number x)
{
    return x.exponent > SINCLAIR_BIAS ? x.mantissa >> (SINCLAIR_BIAS + 32 - x.exponent) : 0;
}

static inline struct sinclair_number sinclair_negate(struct sinclair_number x)
{
    x.is_negative = sinclair_is_positive(x);
    return x;
}

/* Every number is exactly a double. The way back rounds to the nearest. */
double sinclair_to_double(struct sinclair_number x);
struct sinclair_number sinclair_from_double(double value);

struct sinclair_number sinclair_add(struct sinclair_number a, struct sinclair_number b);
struct sinclair_number sinclair_multiply(struct sinclair_number a, struct sinclair_number b);

static inline struct sinclair_number sinclair_subtract(struct sinclair_number a,
                                                       struct sinclair_number b)
{
    return sinclair_add(a, sinclair_negate(b));
}

/* Sinclair's division truncates some quotients, such as a tenth. The Timex 2068's rounds all. */
typedef struct sinclair_number sinclair_division(struct sinclair_number a,
                                                 struct sinclair_number b);
sinclair_division sinclair_divide, sinclair_divide_rounding;

/*
 * A literal's value, built up as the editors build it, with each step rounded. A whole digit is
 * added to ten times the value so far. For each decimal, a unit is divided by ten, and that many of
 * the unit are added. So .5 is five times (1 / 10), which is 7F 7F FF FF FF, a little under a half.
 */
struct sinclair_digits {
    struct sinclair_number value;
    struct sinclair_number unit; /* starts as 1 at the point */
};

void sinclair_add_digit(struct sinclair_digits *digits, unsigned digit);

/* Returns whether it added anything but zero. */
bool sinclair_add_decimal(struct sinclair_digits *digits, unsigned digit,
                          sinclair_division *divide);

#endif
