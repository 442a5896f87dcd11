#include "player/machines/zx80/firmware/operations.h"

#include "player/machines/zx80/firmware/pen.h"
#include "player/machines/zx80/firmware/store.h"

#define DEPTH_OF_FUNCTION 8 /* as for zx80_fits() */
#define TRUE_VALUE 0xFFFF
#define AFTER_OVERFLOW 3333 /* what the original goes on with: GO TO 1/0 reports 6/3333 */

static uint16_t overflow(struct zx80 *m)
{
    set_report(m, REPORT_OVERFLOW);
    return AFTER_OVERFLOW;
}

static uint16_t checked(struct zx80 *m, int value, int lowest)
{
    return value < lowest || value > INT16_MAX ? overflow(m) : (uint16_t)value;
}

/* It works on magnitudes, so -32768 is too big. */
static uint16_t multiply(struct zx80 *m, int left, int right)
{
    spend(m, COST_MULTIPLY, 1);
    return checked(m, left * right, -INT16_MAX);
}

static uint16_t divide(struct zx80 *m, int left, int right)
{
    spend(m, COST_DIVIDE, 1);
    return right != 0 ? (uint16_t)(left / right) : overflow(m);
}

static uint16_t power(struct zx80 *m, int base, int exponent)
{
    uint16_t result = exponent < 0 ? overflow(m) : 1;
    for (; exponent > 0; exponent--) {
        result = multiply(m, (int16_t)result, base);
        if (has_failed(m))
            break;
    }
    return result;
}

static uint16_t compare(unsigned token, int left, int right)
{
    bool holds = token == ZX80_EQUAL  ? left == right
                 : token == ZX80_LESS ? left < right
                                      : left > right;
    return holds ? TRUE_VALUE : 0;
}

uint16_t zx80_operate(struct zx80 *m, unsigned token, int16_t left, int16_t right)
{
    switch (token) {
    case ZX80_MINUS:
        return checked(m, left - right, INT16_MIN);
    case ZX80_PLUS:
        return checked(m, left + right, INT16_MIN);
    case ZX80_TIMES:
        return multiply(m, left, right);
    case ZX80_DIVIDE:
        return divide(m, left, right);
    case ZX80_POWER:
        return power(m, left, right);
    case ZX80_AND:
        return (uint16_t)(left & right);
    case ZX80_OR:
        return (uint16_t)(left | right);
    default:
        return compare(token, left, right);
    }
}

/* The closing quote takes part, so "A B" is less than "A". */
uint16_t zx80_compare_strings(struct zx80 *m, unsigned token, unsigned left, unsigned right)
{
    unsigned len = zx80_distance_to(m, left, ZX80_QUOTE);
    unsigned i = 0;
    while (i < len && zx80_peek(m, left + i) == zx80_peek(m, right + i))
        i++;
    spend(m, COST_STRING_BYTE, i + 1);
    return compare(token, zx80_peek(m, left + i), zx80_peek(m, right + i));
}

static uint16_t random_number(struct zx80 *m, unsigned range)
{
    enum {
        MULTIPLIER = 77,
        MODULUS = 65537,
        AFTER_ZERO = 65459
    };
    unsigned seed = zx80_word(m, ZX80_SEED);
    spend(m, COST_RANDOM, seed != 0 ? 2 : 1);
    seed = seed != 0 ? (uint16_t)(seed * MULTIPLIER % MODULUS) : AFTER_ZERO;
    zx80_set_word(m, ZX80_SEED, seed);
    return (uint16_t)((seed * range >> 16) + 1);
}

/* Puts a string in the work space, where it lasts until the statement ends. */
static uint16_t new_string(struct zx80 *m, const uint8_t *codes, unsigned count, unsigned longest)
{
    unsigned address = zx80_reserve(m, longest + 1, DEPTH_OF_FUNCTION);
    if (address == 0)
        return EMPTY_STRING;
    for (unsigned i = 0; i <= count; i++)
        zx80_poke(m, address + i, i < count ? codes[i] : ZX80_QUOTE);
    return (uint16_t)address;
}

uint16_t zx80_apply(struct zx80 *m, enum zx80_function function, uint16_t argument)
{
    uint8_t codes[NUMBER_CODES] = { (uint8_t)argument };
    switch (function) {
    case ZX80_CHR:
        return new_string(m, codes, 1, 1);
    case ZX80_STR: {
        unsigned count = zx80_spell_number(m, (int16_t)argument, codes);
        spend(m, COST_GLYPH, count);
        set_flag(m, ZX80_FLAG_AFTER_KEYWORD, false); /* as if the digits had been printed */
        return new_string(m, codes, count, NUMBER_CODES);
    }
    case ZX80_TL:
        return argument + (zx80_peek(m, argument) != ZX80_QUOTE);
    case ZX80_RND:
        return random_number(m, argument);
    case ZX80_ABS:
        return (uint16_t)abs((int16_t)argument);
    default: /* PEEK, and CODE, which is the same thing */
        return zx80_peek(m, argument);
    }
}
