/*
 * The calculator's stack, which holds five bytes for each number or string, and arithmetic at the
 * original's pace. That works a bit at a time, so its time depends on the operands: an addition's
 * on how far they are shifted, a product's and a quotient's on how many bits are set.
 */
#include "player/machines/zx81/firmware/basic.h"

#define MANTISSA_BITS 32
#define SPELLED_DIGITS 9

/* As for zx81_need_room(). */
#define DEPTH_OF_PUSH 12
#define DEPTH_OF_STRING_PUSH 14
#define DEPTH_OF_WHOLE 28
#define DEPTH_OF_SPELLING 46
#define DEPTH_OF_SPELLING_ZERO 24

struct sinclair_number zx81_get_number(const struct zx81 *m, unsigned address)
{
    struct bytes bytes = zx81_ram(m, address, address + SINCLAIR_NUMBER_SIZE);
    if (bytes.len == SINCLAIR_NUMBER_SIZE)
        return sinclair_unpack(bytes.data);
    uint8_t copy[SINCLAIR_NUMBER_SIZE];
    for (unsigned i = 0; i < sizeof copy; i++)
        copy[i] = zx81_peek(m, address + i);
    return sinclair_unpack(copy);
}

void zx81_put_number(struct zx81 *m, unsigned address, struct sinclair_number x)
{
    if (zx81_ram(m, address, address + SINCLAIR_NUMBER_SIZE).len == SINCLAIR_NUMBER_SIZE) {
        sinclair_pack(x, &m->base.board.ram[address - ZX81_RAM]);
        return;
    }
    uint8_t copy[SINCLAIR_NUMBER_SIZE];
    sinclair_pack(x, copy);
    for (unsigned i = 0; i < sizeof copy; i++)
        zx81_poke(m, address + i, copy[i]);
}

static unsigned grow_stack(struct zx81 *m, bool is_number)
{
    unsigned address = zx81_word(m, ZX81_STKEND);
    zx81_need_room(m, SINCLAIR_NUMBER_SIZE, is_number ? DEPTH_OF_PUSH : DEPTH_OF_STRING_PUSH);
    zx81_set_word(m, ZX81_STKEND, address + SINCLAIR_NUMBER_SIZE);
    set_bit(m, ZX81_FLAGS, ZX81_FLAG_NUMBER, is_number);
    return address;
}

void zx81_push_number(struct zx81 *m, struct sinclair_number x)
{
    zx81_put_number(m, grow_stack(m, true), x);
}

struct sinclair_number zx81_whole(struct zx81 *m, unsigned value)
{
    struct sinclair_number x = sinclair_from_whole(value);
    unsigned bits = value == 0 ? 0 : (unsigned)x.exponent - SINCLAIR_BIAS;
    spend(m, value == 0 ? COST_STACK_ZERO : bits <= 8 ? COST_STACK_BYTE : COST_STACK_WORD, 1);
    spend(m, COST_STACK_SHIFT, -bits % 8);
    return x;
}

void zx81_push_whole(struct zx81 *m, unsigned value)
{
    zx81_need_room(m, SINCLAIR_NUMBER_SIZE, DEPTH_OF_WHOLE);
    zx81_push_number(m, zx81_whole(m, value));
}

void zx81_push_string(struct zx81 *m, struct zx81_string string)
{
    unsigned address = grow_stack(m, false);
    zx81_poke(m, address, string.is_variable);
    zx81_poke_word(m, address + 1, string.address);
    zx81_poke_word(m, address + 3, string.len);
}

struct sinclair_number zx81_pop_number(struct zx81 *m)
{
    return zx81_get_number(m, zx81_drop(m));
}

struct zx81_string zx81_pop_string(struct zx81 *m)
{
    unsigned address = zx81_drop(m);
    return (struct zx81_string){ zx81_peek_word(m, address + 1), zx81_peek_word(m, address + 3),
                                 zx81_peek(m, address) == 1 };
}

unsigned zx81_round(struct zx81 *m, struct sinclair_number x)
{
    int bits = x.exponent - SINCLAIR_BIAS;
    if (bits > 16)
        return UINT16_MAX + 1;
    spend(m, sinclair_is_zero(x) ? COST_ROUND_ZERO : bits > 8 ? COST_ROUND_WORD : COST_ROUND, 1);
    if (bits < 0)
        return 0;
    spend(m, COST_ROUND_SHIFT, (unsigned)(16 - bits) % 8);
    return ((x.mantissa >> (MANTISSA_BITS - 1 - bits)) + 1) >> 1;
}

static unsigned in_range(struct zx81 *m, struct sinclair_number x, unsigned most)
{
    unsigned value = zx81_round(m, x);
    if (value > most)
        zx81_fail(m, REPORT_OUT_OF_RANGE);
    return value;
}

unsigned zx81_pop_whole(struct zx81 *m, unsigned most)
{
    struct sinclair_number x = zx81_pop_number(m);
    if (x.is_negative)
        zx81_fail(m, REPORT_OUT_OF_RANGE);
    return in_range(m, x, most);
}

unsigned zx81_pop_size(struct zx81 *m, unsigned most)
{
    return in_range(m, zx81_pop_number(m), most);
}

static struct sinclair_number checked(struct zx81 *m, struct sinclair_number x)
{
    if (sinclair_is_too_big(x))
        zx81_fail(m, REPORT_OVERFLOW);
    return x;
}

struct sinclair_number zx81_add(struct zx81 *m, struct sinclair_number a, struct sinclair_number b)
{
    struct sinclair_number sum = sinclair_add(a, b);
    int larger = MAX(a.exponent, b.exponent);
    unsigned places = (unsigned)abs(a.exponent - b.exponent);
    spend(m, places == 0 ? COST_ADD : places > MANTISSA_BITS ? COST_ADD_FAR : COST_ADD_SHIFTED, 1);
    spend(m, COST_ADD_PLACE, places <= MANTISSA_BITS ? places : 0);
    spend(m, COST_ADD_NEGATIVE, a.is_negative + b.is_negative);
    spend(m, COST_ADD_ZERO, sinclair_is_zero(a) + sinclair_is_zero(b));
    spend(m, COST_SUM_NEGATIVE, sum.is_negative);
    spend(m, COST_SUM_CARRY, sum.exponent > larger);
    if (sinclair_is_zero(sum))
        spend(m, larger == 0 ? COST_SUM_OF_ZEROS : COST_SUM_ZERO, 1);
    else if (sum.exponent < larger)
        spend(m, COST_SUM_PLACE, (unsigned)(larger - sum.exponent));
    return checked(m, sum);
}

struct sinclair_number zx81_subtract(struct zx81 *m, struct sinclair_number a,
                                     struct sinclair_number b)
{
    spend(m, sinclair_is_zero(b) ? COST_SUBTRACT_ZERO : COST_SUBTRACT, 1);
    return sinclair_is_zero(b) ? a : zx81_add(m, a, sinclair_negate(b));
}

static unsigned bits_set(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

struct sinclair_number zx81_multiply(struct zx81 *m, struct sinclair_number a,
                                     struct sinclair_number b)
{
    struct sinclair_number product = sinclair_multiply(a, b);
    if (sinclair_is_zero(a) || sinclair_is_zero(b)) {
        spend(m, sinclair_is_zero(a) ? COST_MULTIPLY_ZERO : COST_MULTIPLY_BY_ZERO, 1);
        return product;
    }
    spend(m, COST_MULTIPLY, 1);
    spend(m, COST_MULTIPLY_BIT, bits_set(a.mantissa));
    spend(m, COST_PRODUCT_PLACE, product.exponent < a.exponent + b.exponent - SINCLAIR_BIAS);
    return checked(m, product);
}

struct sinclair_number zx81_divide(struct zx81 *m, struct sinclair_number a,
                                   struct sinclair_number b)
{
    struct sinclair_number quotient = sinclair_divide(a, b);
    spend(m, sinclair_is_zero(a) ? COST_DIVIDE_ZERO : COST_DIVIDE, 1);
    spend(m, COST_DIVIDE_BIT, bits_set(quotient.mantissa));
    spend(m, COST_QUOTIENT_PLACE, !sinclair_is_zero(a) && a.mantissa < b.mantissa);
    return checked(m, quotient);
}

static struct sinclair_number drop_fraction(struct zx81 *m, struct sinclair_number x)
{
    int places = SINCLAIR_BIAS + MANTISSA_BITS - x.exponent;
    if (places >= MANTISSA_BITS) {
        spend(m, COST_TRUNCATE_TO_ZERO, 1);
        return (struct sinclair_number){ 0 };
    }
    if (places > 0) {
        spend(m, COST_TRUNCATE, 1);
        spend(m, COST_TRUNCATE_BYTE, (unsigned)places / 8);
        spend(m, COST_TRUNCATE_BIT, (unsigned)places % 8);
        x.mantissa = x.mantissa >> places << places;
    }
    return x;
}

struct sinclair_number zx81_floor(struct zx81 *m, struct sinclair_number x)
{
    struct sinclair_number whole = drop_fraction(m, x);
    spend(m, x.is_negative ? COST_FLOOR_NEGATIVE : COST_FLOOR, 1);
    if (!x.is_negative || sinclair_is_zero(zx81_subtract(m, x, whole)))
        return whole;
    spend(m, COST_FLOOR_DOWN, 1);
    return zx81_subtract(m, whole, sinclair_from_whole(1));
}

/*
 * The time goes on guessing the size, scaling by tens to nine digits, and dividing those off. The
 * sums here are done only for what they cost.
 */
static void spend_on_spelling(struct zx81 *m, struct sinclair_number x, const uint8_t *codes,
                              size_t len)
{
    struct zx81_decimal scaled = zx81_scale_to_print(x);
    unsigned places = (unsigned)abs(scaled.power);
    spend(m, COST_SPELL, 1);
    spend(m, COST_SPELL_NEGATIVE, x.is_negative);
    struct sinclair_number bits =
        zx81_subtract(m, zx81_whole(m, (unsigned)x.exponent), sinclair_from_double(128.5));
    zx81_subtract(m, zx81_floor(m, zx81_multiply(m, bits, sinclair_from_double(0.30103))),
                  sinclair_from_whole(8));
    spend(m, scaled.power < 0 ? COST_SCALE_UP_7 : COST_SCALE_DOWN_7, places / 7);
    spend(m, scaled.power < 0 ? COST_SCALE_UP : COST_SCALE_DOWN, places % 7);
    const struct sinclair_number ten = sinclair_from_whole(10);
    struct sinclair_number rest = sinclair_from_whole(scaled.digits);
    for (unsigned i = 0; i < SPELLED_DIGITS; i++) {
        struct sinclair_number tens = zx81_floor(m, zx81_divide(m, rest, ten));
        zx81_subtract(m, rest, zx81_multiply(m, tens, ten));
        rest = tens;
    }
    spend(m, COST_SPELL_CODE, (unsigned)len);
    spend(m, COST_SPELL_SEVENS, places % 7 == 0);
    spend(m, COST_SPELL_EXPONENT, memchr(codes, ZX81_LETTER('E'), len) != NULL);
}

size_t zx81_spell_number(struct zx81 *m, struct sinclair_number x,
                         uint8_t codes[ZX81_LONGEST_NUMBER])
{
    size_t len = zx81_format_number(x, codes);
    zx81_need_room(m, 0, sinclair_is_zero(x) ? DEPTH_OF_SPELLING_ZERO : DEPTH_OF_SPELLING);
    if (sinclair_is_zero(x))
        spend(m, COST_SPELL_ZERO, 1);
    else
        spend_on_spelling(m, x, codes, len);
    return len;
}
