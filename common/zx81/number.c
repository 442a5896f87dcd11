#include "common/zx81/number.h"

#define PRINTED_DIGITS 8

/* A larger exponent than this leaves any literal 0 or too big. */
#define EXPONENT_LIMIT 1000

struct sinclair_number zx81_compare(unsigned code, struct sinclair_number left,
                                    struct sinclair_number right)
{
    bool is_reversed = code == ZX81_LESS || code == ZX81_GREATER_EQUAL;
    struct sinclair_number difference =
        is_reversed ? sinclair_subtract(right, left) : sinclair_subtract(left, right);
    if (sinclair_is_too_big(difference))
        return difference;
    if (code == ZX81_EQUAL || code == ZX81_UNEQUAL)
        return sinclair_from_whole(sinclair_is_zero(difference) == (code == ZX81_EQUAL));
    bool is_strict = code == ZX81_LESS || code == ZX81_GREATER;
    return sinclair_from_whole(sinclair_is_positive(difference) == is_strict);
}

/* Multiplies by a power of ten, seven places at a time and then one by one. */
static struct sinclair_number scale(struct sinclair_number x, int power)
{
    for (int left = abs(power); left > 0; left -= left >= 7 ? 7 : 1) {
        struct sinclair_number factor = sinclair_from_whole(left >= 7 ? 10000000 : 10);
        x = power < 0 ? sinclair_divide(x, factor) : sinclair_multiply(x, factor);
    }
    return x;
}

struct literal_reader {
    const uint8_t *codes;
    size_t len, at;
};

static unsigned peek(struct literal_reader *r)
{
    while (r->at < r->len && r->codes[r->at] == ZX81_SPACE)
        r->at++;
    return r->at < r->len ? r->codes[r->at] : ZX81_NEWLINE;
}

static bool accept(struct literal_reader *r, unsigned code)
{
    bool is_there = peek(r) == code;
    r->at += is_there;
    return is_there;
}

/* {digit} ["." {digit}] ["E" ["+" | "-"] {digit}] */
size_t zx81_read_literal(const uint8_t *codes, size_t len, struct sinclair_number *value)
{
    struct literal_reader r = { codes, len, 0 };
    struct sinclair_digits digits = { .unit = sinclair_from_whole(1) };
    while (zx80_is_digit(peek(&r)))
        sinclair_add_digit(&digits, codes[r.at++] - ZX81_0);
    if (accept(&r, ZX81_DOT)) {
        while (zx80_is_digit(peek(&r)))
            sinclair_add_decimal(&digits, codes[r.at++] - ZX81_0, sinclair_divide);
    }
    *value = digits.value;
    if (accept(&r, ZX81_LETTER('E'))) {
        bool is_negative = !accept(&r, ZX81_PLUS) && accept(&r, ZX81_MINUS);
        int power = 0;
        for (; zx80_is_digit(peek(&r)); r.at++)
            power = MIN(power * 10 + codes[r.at] - ZX81_0, EXPONENT_LIMIT);
        *value = scale(*value, is_negative ? -power : power);
    }
    return r.at;
}

struct zx81_decimal zx81_scale_to_print(struct sinclair_number x)
{
    const struct sinclair_number half = { SINCLAIR_TOP_BIT, SINCLAIR_BIAS, false };
    /* The 64 keeps it positive, so that the cast rounds down. */
    int power = (int)((x.exponent - 128.5) * 0.30102999566 + 64) - 64 - PRINTED_DIGITS;
    x.is_negative = false;
    return (struct zx81_decimal){ sinclair_whole_part(sinclair_add(scale(x, -power), half)),
                                  power };
}

/* The ROM so rounds twice. The digits are left with no zeros at their end. */
static struct zx81_decimal to_decimal(struct sinclair_number x)
{
    struct zx81_decimal d = zx81_scale_to_print(x);
    for (; d.digits >= 1000000000; d.power++)
        d.digits /= 10;
    if (d.digits >= 100000000)
        d = (struct zx81_decimal){ (d.digits + 5) / 10, d.power + 1 };
    for (; d.digits != 0 && d.digits % 10 == 0; d.power++)
        d.digits /= 10;
    return d;
}

static int count_digits(uint32_t value)
{
    int count = 1;
    for (; value >= 10; value /= 10)
        count++;
    return count;
}

/* Writes places `first` down to `last` of a number, where 0 is the units, with the point. */
static uint8_t *write_places(uint8_t *at, struct zx81_decimal d, int first, int last)
{
    for (int place = first; place >= last; place--) {
        uint32_t rest = place >= d.power ? d.digits : 0;
        for (int i = d.power; i < place; i++)
            rest /= 10;
        if (place == -1)
            *at++ = ZX81_DOT;
        *at++ = (uint8_t)(ZX81_0 + rest % 10);
    }
    return at;
}

size_t zx81_format_number(struct sinclair_number x, uint8_t codes[ZX81_LONGEST_NUMBER])
{
    uint8_t *at = codes;
    if (x.is_negative)
        *at++ = ZX81_MINUS;
    x.is_negative = false;
    struct zx81_decimal d = sinclair_is_zero(x) ? (struct zx81_decimal){ 0 } : to_decimal(x);
    int top = d.power + count_digits(d.digits) - 1;
    if (top >= -5 && top < 13) {
        /* 0.1 has a zero before its point, and .01 has none. */
        at = write_places(at, d, top < -1 ? -1 : MAX(top, 0), MIN(d.power, 0));
    } else {
        struct zx81_decimal exponent = { (uint32_t)abs(top), 0 };
        d.power -= top;
        at = write_places(at, d, 0, d.power);
        *at++ = ZX81_LETTER('E');
        *at++ = top < 0 ? ZX81_MINUS : ZX81_PLUS;
        at = write_places(at, exponent, count_digits(exponent.digits) - 1, 0);
    }
    return (size_t)(at - codes);
}
