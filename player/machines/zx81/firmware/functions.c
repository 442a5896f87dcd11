/*
 * SIN, LN and the other functions, with the original's errors in their last places.
 *
 * Each brings its argument into a small range and sums a Chebyshev series there, in the machine's
 * own arithmetic. The steps and the constants are those that pass through the calculator's stack,
 * in RAM, while the original runs. Every step costs what it costs there, so the time follows too.
 */
#include "player/machines/zx81/firmware/basic.h"

/* As for zx81_need_room(). The original works on its stacks, so a function can run out of room. */
static const uint8_t depths[] = { 55, 55, 64, 78, 82, 60, 60, 50, 32, 69, 0, 0 }; /* SIN to ABS */
#define DEPTH_OF_NEGATIVE_INT 42
#define DEPTH_OF_POWER 69
#define DEPTH_OF_RND 42

/* sin(x pi/2) / x, in 2x^2 - 1. The highest term is first, and all but the last are halved. */
static const double sine_terms[] = {
    -3.3469405025e-09, 5.9248122852e-07, -6.8293753429e-05,
    0.0045590080026,   -0.1426307846,    1.2762789624,
};

/* atan(x) / x, in 2x^2 - 1. */
static const double arctangent_terms[] = {
    -1.6189005692e-10, 1.0331859812e-09, -6.6517031883e-09, 4.324465408e-08,
    -2.8496287996e-07, 1.9105184492e-06, -1.3107597624e-05, 9.2871487141e-05,
    -0.00069059750194, 0.0055679210291,  -0.052946462267,   0.88137358706,
};

/* 2^x, in 2x - 1. */
static const double exponential_terms[] = {
    1.3242242858e-09, 5.3410985856e-08, 1.8506907509e-06, 5.3453059081e-05,
    0.0012357140822,  0.021446555998,   0.24876243388,    1.4569998751,
};

/* ln(1 + x) / x, in 2.5x - .5. */
static const double logarithm_terms[] = {
    -3.1286617741e-10, 1.9936123863e-09, -1.2726786736e-08, 8.2314727479e-08,
    -5.3891562857e-07, 3.5827617921e-06, -2.4301272788e-05, 0.00016939529451,
    -0.0012282837397,  0.0094766115872,  -0.081841456646,   0.93022922124,
};

#define TURNS_IN_A_RADIAN 0.15915494307
#define HALF_PI 1.5707963267
#define LOG2_OF_E 1.4426950407
#define LN_2 0.6931471806

static const struct sinclair_number zero = { 0 };
static const struct sinclair_number half = { SINCLAIR_TOP_BIT, SINCLAIR_BIAS, false };
static const struct sinclair_number one = { SINCLAIR_TOP_BIT, SINCLAIR_BIAS + 1, false };

static struct sinclair_number size_of(struct sinclair_number x)
{
    x.is_negative = false;
    return x;
}

static struct sinclair_number twice(struct zx81 *m, struct sinclair_number x)
{
    return zx81_add(m, x, x);
}

struct sinclair_number zx81_half_pi(void)
{
    return sinclair_from_double(HALF_PI);
}

/* Clenshaw's recurrence, for x from -1 to 1. */
static struct sinclair_number sum_series(struct zx81 *m, const double *terms, size_t count,
                                         struct sinclair_number x)
{
    struct sinclair_number doubled = twice(m, x);
    struct sinclair_number sums[3] = { 0 }; /* the newest first */
    for (size_t i = 0; i < count; i++) {
        sums[2] = sums[1];
        sums[1] = sums[0];
        sums[0] = zx81_add(m, zx81_subtract(m, zx81_multiply(m, sums[1], doubled), sums[2]),
                           sinclair_from_double(terms[i]));
    }
    return zx81_subtract(m, sums[0], sums[2]);
}

static struct sinclair_number sum_odd_series(struct zx81 *m, const double *terms, size_t count,
                                             struct sinclair_number x)
{
    struct sinclair_number argument = zx81_subtract(m, twice(m, zx81_multiply(m, x, x)), one);
    return zx81_multiply(m, x, sum_series(m, terms, count, argument));
}

static struct sinclair_number sine_or_cosine(struct zx81 *m, struct sinclair_number x,
                                             bool is_cosine)
{
    spend(m, is_cosine ? COST_COS : COST_SIN, 1);
    struct sinclair_number turns = zx81_multiply(m, x, sinclair_from_double(TURNS_IN_A_RADIAN));
    turns = zx81_subtract(m, turns, zx81_floor(m, zx81_add(m, turns, half)));

    /* From -2 to 2 right angles, and then folded to between -1 and 1. */
    struct sinclair_number angle = twice(m, twice(m, turns));
    struct sinclair_number excess = zx81_subtract(m, size_of(angle), one);
    bool is_folded = sinclair_is_positive(excess);
    if (is_folded) {
        spend(m, COST_FOLD, 1);
        excess = zx81_subtract(m, excess, one);
        angle = angle.is_negative ? excess : sinclair_negate(excess);
    }
    if (is_cosine) {
        angle = zx81_subtract(m, size_of(angle), one);
        angle = is_folded ? angle : sinclair_negate(angle);
    }
    return sum_odd_series(m, sine_terms, COUNT_OF(sine_terms), angle);
}

static struct sinclair_number arctangent(struct zx81 *m, struct sinclair_number x)
{
    struct sinclair_number offset = zero;
    spend(m, COST_ATN, 1);
    if (x.exponent > SINCLAIR_BIAS) {
        spend(m, COST_ATN_OF_LARGE, 1);
        offset = x.is_negative ? sinclair_negate(zx81_half_pi()) : zx81_half_pi();
        x = zx81_divide(m, sinclair_negate(one), x);
    }
    return zx81_add(m, offset, sum_odd_series(m, arctangent_terms, COUNT_OF(arctangent_terms), x));
}

static struct sinclair_number exponential(struct zx81 *m, struct sinclair_number x)
{
    spend(m, COST_EXP, 1);
    x = zx81_multiply(m, x, sinclair_from_double(LOG2_OF_E));
    struct sinclair_number whole = zx81_floor(m, x);
    x = zx81_subtract(m, twice(m, zx81_subtract(m, x, whole)), one);
    x = sum_series(m, exponential_terms, COUNT_OF(exponential_terms), x);
    int shift = (int)MIN(zx81_round(m, whole), UINT8_MAX + 1U);
    x.exponent = (int16_t)(x.exponent + (whole.is_negative ? -shift : shift));
    if (sinclair_is_too_big(x))
        zx81_fail(m, REPORT_OVERFLOW);
    return x.exponent > 0 ? x : zero;
}

static struct sinclair_number logarithm(struct zx81 *m, struct sinclair_number x)
{
    if (!sinclair_is_positive(x))
        zx81_fail(m, REPORT_BAD_ARGUMENT);
    spend(m, COST_LN, 1);
    struct sinclair_number power =
        zx81_subtract(m, zx81_whole(m, (unsigned)x.exponent), sinclair_from_whole(SINCLAIR_BIAS));
    /* The fraction is brought to between .8 and 1.6. */
    x.exponent = SINCLAIR_BIAS;
    if (!sinclair_is_positive(zx81_subtract(m, x, sinclair_from_double(0.8)))) {
        spend(m, COST_LN_DOUBLED, 1);
        power = zx81_subtract(m, power, one);
        x.exponent++;
    }
    struct sinclair_number whole = zx81_multiply(m, power, sinclair_from_double(LN_2));
    x = zx81_subtract(m, zx81_subtract(m, x, half), half);
    struct sinclair_number argument =
        zx81_subtract(m, zx81_multiply(m, x, sinclair_from_double(2.5)), half);
    struct sinclair_number sum =
        sum_series(m, logarithm_terms, COUNT_OF(logarithm_terms), argument);
    return zx81_add(m, whole, zx81_multiply(m, x, sum));
}

static struct sinclair_number raise(struct zx81 *m, struct sinclair_number x,
                                    struct sinclair_number power)
{
    return exponential(m, zx81_multiply(m, power, logarithm(m, x)));
}

static struct sinclair_number square_root(struct zx81 *m, struct sinclair_number x)
{
    spend(m, sinclair_is_zero(x) ? COST_SQR_OF_ZERO : COST_SQR, 1);
    return sinclair_is_zero(x) ? zero : raise(m, x, half);
}

/* Twice the arctangent of half the angle. */
static struct sinclair_number arcsine(struct zx81 *m, struct sinclair_number x)
{
    struct sinclair_number cosine =
        square_root(m, sinclair_negate(zx81_subtract(m, zx81_multiply(m, x, x), one)));
    return twice(m, arctangent(m, zx81_divide(m, x, zx81_add(m, cosine, one))));
}

struct sinclair_number zx81_power(struct zx81 *m, struct sinclair_number x,
                                  struct sinclair_number power)
{
    zx81_need_room(m, 0, DEPTH_OF_POWER);
    spend(m, sinclair_is_zero(x) ? COST_POWER_OF_ZERO : COST_POWER, 1);
    if (!sinclair_is_zero(x))
        return raise(m, x, power);
    if (power.is_negative)
        zx81_fail(m, REPORT_OVERFLOW);
    return sinclair_is_zero(power) ? one : zero;
}

struct sinclair_number zx81_function(struct zx81 *m, unsigned code, struct sinclair_number x)
{
    zx81_need_room(
        m, 0, code == ZX81_INT && x.is_negative ? DEPTH_OF_NEGATIVE_INT : depths[code - ZX81_SIN]);
    switch (code) {
    case ZX81_SIN:
    case ZX81_COS:
        return sine_or_cosine(m, x, code == ZX81_COS);
    case ZX81_TAN: {
        struct sinclair_number sine = sine_or_cosine(m, x, false);
        return zx81_divide(m, sine, sine_or_cosine(m, x, true));
    }
    case ZX81_ASN:
        return arcsine(m, x);
    case ZX81_ACS:
        spend(m, COST_ACS, 1);
        return sinclair_negate(zx81_subtract(m, arcsine(m, x), zx81_half_pi()));
    case ZX81_ATN:
        return arctangent(m, x);
    case ZX81_LN:
        return logarithm(m, x);
    case ZX81_EXP:
        return exponential(m, x);
    case ZX81_INT:
        spend(m, COST_INT, 1);
        return zx81_floor(m, x);
    case ZX81_SQR:
        return square_root(m, x);
    case ZX81_SGN:
        spend(m, COST_SGN, 1);
        return sinclair_is_zero(x) ? zero : x.is_negative ? sinclair_negate(one) : one;
    default:
        spend(m, COST_ABS, 1);
        return size_of(x);
    }
}

/* SEED becomes 75 (SEED + 1) mod 65537, less 1. */
struct sinclair_number zx81_random(struct zx81 *m)
{
    const struct sinclair_number modulus = sinclair_from_whole(65537);
    zx81_need_room(m, 0, DEPTH_OF_RND);
    spend(m, COST_RND, 1);
    struct sinclair_number x = zx81_add(m, zx81_whole(m, zx81_word(m, ZX81_SEED)), one);
    x = zx81_multiply(m, x, sinclair_from_whole(75));
    x = zx81_subtract(m, x, zx81_multiply(m, zx81_floor(m, zx81_divide(m, x, modulus)), modulus));
    x = zx81_subtract(m, x, one);
    zx81_set_word(m, ZX81_SEED, zx81_round(m, x));
    x.exponent = (int16_t)(sinclair_is_zero(x) ? 0 : x.exponent - 16);
    return x;
}
