/*
 * Powers, roots, logarithms and angles. The steps and the constants are those that revision C is
 * seen to hand to the OS's add, multiply and divide, so both the last digits and the time follow.
 * Only a whole power of a whole number differs: it is right, where Atari's can be a little off.
 */
#include "player/machines/atari/firmware/basic/arithmetic.h"
#include "player/machines/atari/firmware/firmware.h"

/* The constants that our OS holds at Atari's addresses; see os/float/functions.s. */
enum os_constant {
    ROOT_OF_POWER = 0xDE4D,
    LOG10_OF_E = 0xDE89,
    ROOT_OF_TEN = 0xDF66,
    HALF = 0xDF6C,
    LOG_OF_RATIO = 0xDF72,
    ARCTANGENT = 0xDFAE,
    ALMOST_ONE = 0xDFEA,
    QUARTER_PI = 0xDFF0,
};

#define POWER_TERMS 10
#define LOG_TERMS 10
#define ARCTANGENT_TERMS 11
#define ROOT_ROUNDS 7

/* sin(x pi/2) / x, in powers of x^2. The last is pi/2. */
static const struct bcd sine_terms[] = {
    { { 0xBD, 0x03, 0x55, 0x14, 0x99, 0x39 } }, { { 0x3E, 0x01, 0x60, 0x44, 0x27, 0x52 } },
    { { 0xBE, 0x46, 0x81, 0x75, 0x43, 0x55 } }, { { 0x3F, 0x07, 0x96, 0x92, 0x62, 0x39 } },
    { { 0xBF, 0x64, 0x59, 0x64, 0x08, 0x67 } }, { { 0x40, 0x01, 0x57, 0x07, 0x96, 0x32 } },
};

static const struct bcd two = { { 0x40, 0x02 } };
static const struct bcd ninety = { { 0x40, 0x90 } };
static const struct bcd one_degree = { { 0x3F, 0x01, 0x74, 0x53, 0x29, 0x25 } };

static const struct bcd *constant(enum os_constant address)
{
    return (const struct bcd *)&player_atari_os_rom[address - ROM_START];
}

static struct bcd power_of_ten(int power)
{
    return (struct bcd){ { (uint8_t)((power + 2 * BCD_BIAS) / 2), power % 2 != 0 ? 0x10 : 0x01 } };
}

/* The highest power's term comes first. */
static struct bcd polynomial(struct basic_meter *meter, struct bcd x, const struct bcd *terms,
                             size_t count)
{
    struct bcd sum = terms[0];

    for (size_t i = 1; i < count; i++)
        sum = bcd_add(meter, bcd_multiply(meter, sum, x), terms[i]);
    return sum;
}

static struct bcd odd_polynomial(struct basic_meter *meter, struct bcd x, const struct bcd *terms,
                                 size_t count)
{
    return bcd_multiply(meter, polynomial(meter, bcd_multiply(meter, x, x), terms, count), x);
}

/* (x - c) / (x + c) */
static struct bcd ratio(struct basic_meter *meter, struct bcd x, struct bcd c)
{
    struct bcd sum = bcd_add(meter, x, c);

    spend(meter, COST_RATIO);
    return bcd_divide(meter, bcd_subtract(meter, x, c), sum);
}

/* 10^x is 10^whole times the square of 10^(rest/2), where `whole` is x rounded, or 0 below 1. */
static struct bcd exp10_of(struct basic_meter *meter, struct bcd x)
{
    struct bcd rest = bcd_absolute(x);
    uint16_t whole = 0;

    if (bcd_exponent(x) >= 0) {
        whole = bcd_to_word(meter, rest);
        rest = bcd_subtract(meter, rest, bcd_from_word(meter, whole));
    }
    if (whole > INT8_MAX || meter->error != 0) {
        meter->error = ERROR_OVERFLOW;
        return BCD_ZERO;
    }

    struct bcd y = polynomial(meter, rest, constant(ROOT_OF_POWER), POWER_TERMS);
    y = bcd_multiply(meter, y, y);
    if (whole != 0)
        y = bcd_multiply(meter, y, power_of_ten(whole));
    if (!bcd_is_negative(x))
        return y;
    if (meter->error == 0)
        return bcd_divide(meter, BCD_ONE, y);
    meter->error = 0; /* the reciprocal of what is too large */
    return BCD_ZERO;
}

/* x is 10^whole times an m from 1 to 10, and log m is 0.5 + log (m / sqrt 10). */
static struct bcd log10_of(struct basic_meter *meter, struct bcd x)
{
    int whole = 2 * bcd_exponent(x) + (x.bytes[1] >= 0x10);

    if (bcd_is_zero(x) || bcd_is_negative(x)) {
        fail_with(meter, ERROR_VALUE);
        return BCD_ZERO;
    }
    x.bytes[0] = BCD_BIAS;
    if (whole % 2 != 0) {
        spend(meter, COST_LOG_SCALE);
        x = bcd_divide(&(struct basic_meter){ 0 }, x, power_of_ten(1));
    }

    struct bcd z = ratio(meter, x, *constant(ROOT_OF_TEN));
    struct bcd y = odd_polynomial(meter, z, constant(LOG_OF_RATIO), LOG_TERMS);
    struct bcd power = bcd_from_word(meter, (uint16_t)(whole < 0 ? -whole : whole));

    y = bcd_add(meter, y, *constant(HALF));
    return bcd_add(meter, whole < 0 ? bcd_negate(power) : power, y);
}

struct bcd bcd_exp(struct basic_meter *meter, struct bcd x)
{
    return exp10_of(meter, bcd_multiply(meter, x, *constant(LOG10_OF_E)));
}

static bool is_one(struct bcd x)
{
    return memcmp(x.bytes, BCD_ONE.bytes, sizeof x.bytes) == 0;
}

/* The series gives 2E-10 for 1, which BASIC puts right. */
struct bcd bcd_log10(struct basic_meter *meter, struct bcd x)
{
    struct bcd y = log10_of(meter, x);

    y.bytes[0] = is_one(x) ? 0 : y.bytes[0];
    return y;
}

struct bcd bcd_log(struct basic_meter *meter, struct bcd x)
{
    struct bcd y = bcd_divide(meter, log10_of(meter, x), *constant(LOG10_OF_E));

    y.bytes[0] = is_one(x) ? 0 : y.bytes[0];
    return y;
}

/* The last pair before the point, which decides what is left over from a division by 2 or 4. */
static unsigned units_of(struct bcd x)
{
    int index = bcd_exponent(x) + 1;

    return index < 1 || index > BCD_PAIRS ? 0 : (x.bytes[index] >> 4) * 10U + x.bytes[index] % 16;
}

/* By squaring, which loses nothing while the digits fit. */
static struct bcd whole_power(struct basic_meter *meter, struct bcd base, struct bcd exponent)
{
    struct basic_meter untimed = { 0 };
    struct bcd product = BCD_ONE;

    if (is_one(base))
        return base;
    for (unsigned left = bcd_to_word(&untimed, exponent); left != 0; left /= 2) {
        if (left % 2 != 0)
            product = bcd_multiply(&untimed, product, base);
        if (left > 1)
            base = bcd_multiply(&untimed, base, base);
    }
    fail_with(meter, untimed.error);
    return product;
}

struct bcd bcd_power(struct basic_meter *meter, struct bcd base, struct bcd exponent)
{
    struct bcd size = bcd_absolute(base);

    if (bcd_is_zero(exponent))
        return BCD_ONE;
    if (bcd_is_zero(base) ? bcd_is_negative(exponent)
                          : bcd_is_negative(base) && !bcd_is_whole(exponent))
        fail_with(meter, ERROR_VALUE);
    if (bcd_is_zero(base) || meter->error != 0)
        return base;
    spend(meter, COST_POWER);

    struct bcd y = exp10_of(meter, bcd_multiply(meter, log10_of(meter, size), exponent));
    if (bcd_is_whole(base) && bcd_is_whole(exponent) && !bcd_is_negative(exponent))
        y = whole_power(meter, size, exponent);
    return bcd_is_negative(base) && units_of(exponent) % 2 != 0 ? bcd_negate(y) : y;
}

/* Newton's method, on a number that is scaled to lie between 0.01 and 1. */
struct bcd bcd_square_root(struct basic_meter *meter, struct bcd x)
{
    int scale = bcd_exponent(x) + 1;

    if (bcd_is_negative(x))
        fail_with(meter, ERROR_VALUE);
    if (bcd_is_negative(x) || bcd_is_zero(x)) {
        spend(meter, COST_ROOT_OF_ZERO);
        return BCD_ZERO;
    }
    if (scale != 0)
        x = bcd_divide(meter, x, power_of_ten(2 * scale));

    struct bcd root = bcd_multiply(meter, bcd_subtract(meter, two, x), x);
    for (int i = 0; i < ROOT_ROUNDS; i++) {
        struct bcd gap = bcd_subtract(meter, bcd_divide(meter, x, root), root);
        struct bcd step = bcd_multiply(meter, gap, *constant(HALF));

        if (bcd_is_zero(step))
            break;
        root = bcd_add(meter, step, root);
    }
    return scale != 0 ? bcd_multiply(meter, root, power_of_ten(scale)) : root;
}

/* The sine of x, which is not negative, plus some right angles. */
static struct bcd sine_from(struct basic_meter *meter, struct bcd x, unsigned quadrant,
                            bool in_degrees)
{
    x = bcd_divide(meter, x, in_degrees ? ninety : sine_terms[COUNT_OF(sine_terms) - 1]);
    if (bcd_exponent(x) >= BCD_PAIRS - 1) {
        fail_with(meter, ERROR_VALUE);
        return BCD_ZERO;
    }
    if (bcd_exponent(x) >= 0) {
        struct bcd whole = bcd_truncate(x);

        /* Atari's loses the fraction's last pair, unless it has no other. */
        if (bcd_exponent(x) < BCD_PAIRS - 2)
            whole.bytes[BCD_PAIRS] = x.bytes[BCD_PAIRS];
        quadrant += units_of(x);
        x = bcd_subtract(meter, x, whole);
    }
    if (quadrant % 2 != 0)
        x = bcd_subtract(meter, BCD_ONE, x);

    struct bcd y = odd_polynomial(meter, x, sine_terms, COUNT_OF(sine_terms));
    return quadrant % 4 >= 2 ? bcd_negate(y) : y;
}

struct bcd bcd_sine(struct basic_meter *meter, struct bcd x, bool in_degrees)
{
    return sine_from(meter, bcd_absolute(x), bcd_is_negative(x) ? 2 : 0, in_degrees);
}

struct bcd bcd_cosine(struct basic_meter *meter, struct bcd x, bool in_degrees)
{
    return sine_from(meter, bcd_absolute(x), 1, in_degrees);
}

/* From 1 up, it is pi/4 more than that of (x - 1) / (x + 1). */
struct bcd bcd_arctangent(struct basic_meter *meter, struct bcd x, bool in_degrees)
{
    bool is_large = bcd_exponent(x) >= 0;
    struct bcd z = is_large ? ratio(meter, bcd_absolute(x), *constant(ALMOST_ONE)) : x;
    struct bcd y = odd_polynomial(meter, z, constant(ARCTANGENT), ARCTANGENT_TERMS);

    if (is_large) {
        y = bcd_add(meter, y, *constant(QUARTER_PI));
        y = bcd_is_negative(x) ? bcd_negate(y) : y;
    }
    return in_degrees ? bcd_divide(meter, y, one_degree) : y;
}
