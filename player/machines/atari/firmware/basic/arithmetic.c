/*
 * The four operations, and whole numbers. The ten digits are worked on as one binary integer, and
 * a result is cut, never rounded. The OS multiplies and divides by repeated adding, so those take
 * a time for each unit in the digits of the multiplier or the quotient: 9*X is slower than 1000*X.
 */
#include "player/machines/atari/firmware/basic/arithmetic.h"

#define SMALLEST_EXPONENT (-49)
#define LARGEST_EXPONENT 48

/* The value of a 1 in each pair of a result that has six. */
static const uint64_t hundreds[] = { 1, 100, 10000, 1000000, 100000000, 10000000000 };

static uint64_t digits_of(struct bcd x)
{
    uint64_t digits = 0;

    for (int i = 1; i <= BCD_PAIRS; i++)
        digits = digits * 100 + (x.bytes[i] >> 4) * 10U + (x.bytes[i] & 0xF);
    return digits;
}

static unsigned digit_sum(uint64_t digits)
{
    unsigned sum = 0;

    for (; digits != 0; digits /= 10)
        sum += digits % 10;
    return sum;
}

/* Takes six pairs. The sixth is kept only if the first is 0. */
static struct bcd pack(struct basic_meter *meter, bool is_negative, int exponent, uint64_t digits)
{
    struct bcd x;

    if (digits < hundreds[1]) {
        spend(meter, COST_ZERO_RESULT);
        return BCD_ZERO;
    }
    for (; digits < hundreds[BCD_PAIRS]; exponent--) {
        spend(meter, COST_LEADING_ZERO);
        digits *= 100;
    }
    if (exponent > LARGEST_EXPONENT)
        fail_with(meter, ERROR_OVERFLOW);
    if (exponent < SMALLEST_EXPONENT || exponent > LARGEST_EXPONENT)
        return BCD_ZERO;
    x.bytes[0] = (uint8_t)((is_negative ? BCD_SIGN : 0) + BCD_BIAS + exponent);
    for (int i = BCD_PAIRS; i >= 1; i--) {
        unsigned pair = (digits /= 100) % 100;

        x.bytes[i] = (uint8_t)(pair / 10 << 4 | pair % 10);
    }
    return x;
}

struct bcd bcd_add(struct basic_meter *meter, struct bcd a, struct bcd b)
{
    if (bcd_exponent(a) < bcd_exponent(b)) {
        spend(meter, COST_ADD_EXCHANGE);
        return bcd_add(meter, b, a);
    }

    int exponent = bcd_exponent(a), gap = exponent - bcd_exponent(b);
    spend(meter, COST_ADD);
    if (gap >= BCD_PAIRS)
        return a;
    spend(meter, gap > 0 ? COST_ADD_ALIGNED : COST_ADD_LEVEL);
    spend_each(meter, COST_ADD_GAP, (unsigned)gap);
    if (bcd_is_zero(a))
        return a;

    uint64_t first = digits_of(a), second = digits_of(b) / hundreds[gap];
    bool is_negative = bcd_is_negative(a);
    if (is_negative == bcd_is_negative(b)) {
        if (first + second < hundreds[BCD_PAIRS])
            return pack(meter, is_negative, exponent, (first + second) * 100);
        spend(meter, COST_ADD_CARRY);
        return pack(meter, is_negative, exponent + 1, first + second);
    }
    if (first >= second)
        return pack(meter, is_negative, exponent, (first - second) * 100);
    spend(meter, COST_ADD_BORROW);
    return pack(meter, !is_negative, exponent, (second - first) * 100);
}

struct bcd bcd_subtract(struct basic_meter *meter, struct bcd a, struct bcd b)
{
    return bcd_add(meter, a, bcd_negate(b));
}

int bcd_compare(struct basic_meter *meter, struct bcd a, struct bcd b)
{
    struct bcd difference = bcd_subtract(meter, a, b);

    return bcd_is_zero(difference) ? 0 : bcd_is_negative(difference) ? -1 : 1;
}

/* An exponent that does not fit its seven bits is an overflow, even if it is far too small. */
static struct bcd pack_long(struct basic_meter *meter, struct bcd a, struct bcd b, int exponent,
                            uint64_t digits)
{
    if (exponent < -BCD_BIAS)
        fail_with(meter, ERROR_OVERFLOW);
    return pack(meter, bcd_is_negative(a) != bcd_is_negative(b), exponent, digits);
}

struct bcd bcd_multiply(struct basic_meter *meter, struct bcd a, struct bcd b)
{
    if (bcd_is_zero(a) || bcd_is_zero(b)) {
        spend(meter, bcd_is_zero(a) ? COST_ZERO_TIMES : COST_TIMES_ZERO);
        return bcd_is_zero(a) ? a : BCD_ZERO;
    }

    /* The first twelve digits of twenty, in two parts that each fit. */
    uint64_t first = digits_of(a), second = digits_of(b);
    uint64_t product = (first * (second / 10000) + first * (second % 10000) / 10000) / 10000;

    spend(meter, COST_MULTIPLY);
    spend_each(meter, COST_MULTIPLY_UNIT, digit_sum(first));
    return pack_long(meter, a, b, bcd_exponent(a) + bcd_exponent(b) + 1, product);
}

struct bcd bcd_divide(struct basic_meter *meter, struct bcd a, struct bcd b)
{
    if (bcd_is_zero(b))
        fail_with(meter, ERROR_OVERFLOW);
    if (bcd_is_zero(a) || b.bytes[1] == 0) {
        spend(meter, COST_ZERO_TIMES);
        return bcd_is_zero(a) ? a : BCD_ZERO;
    }

    uint64_t dividend = digits_of(a) * 1000000, divisor = digits_of(b);
    uint64_t quotient = dividend / divisor * 10000 + dividend % divisor * 10000 / divisor;

    spend(meter, COST_DIVIDE);
    spend_each(meter, COST_DIVIDE_UNIT, digit_sum(quotient));
    return pack_long(meter, a, b, bcd_exponent(a) - bcd_exponent(b), quotient);
}

struct bcd bcd_from_word(struct basic_meter *meter, uint16_t word)
{
    spend(meter, COST_FROM_WORD);
    return pack(meter, false, 2, word * hundreds[3]);
}

uint16_t bcd_to_word(struct basic_meter *meter, struct bcd x)
{
    long word = atari_number_round(x.bytes);

    if (word < 0) {
        fail_with(meter, ERROR_VALUE);
        return 0;
    }
    spend(meter, COST_TO_WORD);
    spend_each(meter, COST_TO_WORD_PAIR, (unsigned)MAX(bcd_exponent(x) + 1, 0));
    return (uint16_t)word;
}

struct bcd bcd_truncate(struct bcd x)
{
    if (bcd_exponent(x) < 0)
        return BCD_ZERO;
    for (int i = bcd_exponent(x) + 2; i <= BCD_PAIRS; i++)
        x.bytes[i] = 0;
    return x;
}

bool bcd_is_whole(struct bcd x)
{
    return memcmp(bcd_truncate(x).bytes, x.bytes, sizeof x.bytes) == 0;
}

struct bcd bcd_floor(struct basic_meter *meter, struct bcd x)
{
    spend_each(meter, COST_FLOOR_PAIR, (unsigned)MIN(MAX(4 - bcd_exponent(x), 0), BCD_PAIRS));
    if (bcd_is_negative(x) && !bcd_is_whole(x))
        return bcd_subtract(meter, bcd_truncate(x), BCD_ONE);
    if (bcd_exponent(x) < 0 && !bcd_is_zero(x))
        spend(meter, COST_FLOOR_TO_ZERO);
    return bcd_truncate(x);
}
