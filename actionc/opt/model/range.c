/* Interval arithmetic modulo 65536. For example, 0..9 less 1 is { 65535, 65544 }, or -1..8. */
#include "actionc/opt/model/range.h"

#define WORD_VALUES 0x10000
#define SIGN_BIT 0x8000

struct range range_make(int64_t low, int64_t high)
{
    if (high - low >= UINT16_MAX)
        return range_full(2);
    return (struct range){ (uint16_t)low, (uint16_t)low + (int)(high - low) };
}

/* With the upper half of the numbers below zero, even if it then runs past 32767. */
static struct range centred(struct range range)
{
    int shift = range.low >= SIGN_BIT ? WORD_VALUES : 0;
    return (struct range){ range.low - shift, range.high - shift };
}

struct range range_signed(struct range range)
{
    range = centred(range);
    return range.high <= INT16_MAX ? range : (struct range){ INT16_MIN, INT16_MAX };
}

struct range range_unsigned(struct range range)
{
    return range.high <= UINT16_MAX ? range : range_full(2);
}

struct range range_join(struct range a, struct range b)
{
    if (range_is_empty(a) || range_is_empty(b))
        return range_is_empty(a) ? b : a;
    if (a.low <= b.low && b.high <= a.high)
        return a;
    struct range best = range_full(2);
    for (int shift = -WORD_VALUES; shift <= WORD_VALUES; shift += WORD_VALUES) {
        struct range hull = { MIN(a.low, b.low + shift), MAX(a.high, b.high + shift) };
        if (hull.high - hull.low < best.high - best.low)
            best = hull;
    }
    return range_make(best.low, best.high);
}

struct range range_meet(struct range a, struct range b)
{
    if (b.low <= a.low && a.high <= b.high)
        return a;
    struct range both = RANGE_EMPTY;
    for (int shift = -WORD_VALUES; shift <= WORD_VALUES; shift += WORD_VALUES) {
        struct range piece = { MAX(a.low, b.low + shift), MIN(a.high, b.high + shift) };
        if (!range_is_empty(piece))
            both = range_join(both, range_make(piece.low, piece.high));
    }
    return both;
}

struct range range_without(struct range range, unsigned number)
{
    if (range.low == (int)number)
        return range.low == range.high ? RANGE_EMPTY : range_make(range.low + 1, range.high);
    return (uint16_t)range.high == number ? range_make(range.low, range.high - 1) : range;
}

struct range range_cut(struct range range, unsigned width)
{
    if (width == 2 || range_is_empty(range))
        return range;
    if (range.low >> 8 != range.high >> 8)
        return range_full(1);
    return (struct range){ range.low & 0xFF, range.high & 0xFF };
}

struct range range_add(struct range a, struct range b)
{
    return range_make(a.low + b.low, a.high + b.high);
}

struct range range_subtract(struct range a, struct range b)
{
    return range_make(a.low - b.high, a.high - b.low);
}

static struct range multiply(struct range a, struct range b)
{
    a = centred(a);
    b = centred(b);
    const int64_t corners[] = { (int64_t)a.low * b.low, (int64_t)a.low * b.high,
                                (int64_t)a.high * b.low, (int64_t)a.high * b.high };
    return range_make(MIN(MIN(corners[0], corners[1]), MIN(corners[2], corners[3])),
                      MAX(MAX(corners[0], corners[1]), MAX(corners[2], corners[3])));
}

struct range range_square(struct range range)
{
    range = centred(range);
    int64_t most = MAX(abs(range.low), abs(range.high));
    return range.low < 0 && range.high > 0 ? range_make(0, most * most) : multiply(range, range);
}

static unsigned divide_numbers(enum operation op, unsigned a, unsigned b)
{
    unsigned a_size = (unsigned)abs((int16_t)a), b_size = (unsigned)abs((int16_t)b);
    unsigned quotient = b_size != 0 ? a_size / b_size : UINT16_MAX;
    unsigned remainder = b_size != 0 ? a_size % b_size : a_size & 0xFF;
    bool signs_differ = (a ^ b) & SIGN_BIT;
    if (op == OP_DIVIDE)
        return (uint16_t)(signs_differ ? 0 - quotient : quotient);
    return signs_differ ? quotient : remainder;
}

static struct range divide(enum operation op, struct range a, struct range b)
{
    if (a.low == a.high && b.low == b.high)
        return range_number(divide_numbers(op, (unsigned)a.low, (unsigned)b.low));
    a = range_signed(a);
    b = range_signed(b);
    if (op == OP_REMAINDER && a.low >= 0 && b.low == 0)
        return range_make(0, MIN(a.high, MAX(b.high, UINT8_MAX)));
    if (b.low <= 0)
        return range_full(2);
    if (op == OP_DIVIDE)
        return range_make(MIN(a.low / b.low, a.low / b.high), MAX(a.high / b.low, a.high / b.high));
    return range_make(0, MAX(MIN(a.high, b.high - 1), -a.low / b.low));
}

static struct range combine_bits(enum operation op, struct range a, struct range b)
{
    if (a.low == a.high && b.low == b.high)
        return range_number((unsigned)(op == OP_AND  ? a.low & b.low
                                       : op == OP_OR ? a.low | b.low
                                                     : a.low ^ b.low));
    a = range_unsigned(a);
    b = range_unsigned(b);
    if (op == OP_AND)
        return range_make(0, MIN(a.high, b.high));
    int ones = 0;
    while (ones < MAX(a.high, b.high))
        ones = ones * 2 + 1;
    return range_make(op == OP_OR ? MAX(a.low, b.low) : 0, ones);
}

static struct range shift(enum operation op, struct range a, struct range count)
{
    int least = MIN(count.low, 16), most = MIN(count.high, 16);
    if (op == OP_SHIFT_RIGHT) {
        a = range_unsigned(a);
        return range_make(a.low >> most, a.high >> least);
    }
    if (least == 16)
        return range_number(0);
    if (least == most)
        return multiply(a, range_number(1U << least));
    a = range_unsigned(a);
    return range_make(0, (int64_t)a.high << most);
}

struct range range_apply(enum operation op, struct range a, struct range b)
{
    switch (op) {
    case OP_ADD:
        return range_add(a, b);
    case OP_SUBTRACT:
        return range_subtract(a, b);
    case OP_MULTIPLY:
        return multiply(a, b);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divide(op, a, b);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return shift(op, a, range_cut(b, 1));
    default:
        return combine_bits(op, a, b);
    }
}

struct range range_widen(struct range old, struct range grown, int mark)
{
    const int marks[] = {
        INT16_MIN, -256, 0, mark - 1, mark, mark + 1, UINT8_MAX, 4095, INT16_MAX
    };
    if (range_equal(grown, range_full(2)))
        return grown;
    int down = (uint16_t)(old.low - grown.low);
    int up = grown.high - grown.low - (old.high - old.low) - down;
    old = centred(old);
    int low = down > 0 ? -WORD_VALUES : old.low;
    int high = up > 0 ? 2 * WORD_VALUES : old.high;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (down > 0 && marks[i] <= old.low - down)
            low = MAX(low, marks[i]);
        if (up > 0 && marks[i] >= old.high + up)
            high = MIN(high, marks[i]);
    }
    return range_make(low, high);
}
