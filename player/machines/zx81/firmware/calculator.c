/*
 * The calculator as machine code calls it: RST 28h, and then a byte for each operation, up to 34h.
 * Most bytes are an operator's or function's code less a constant.
 */
#include "player/machines/zx81/firmware/basic.h"

enum calculator_literal {
    JUMP_IF_TRUE = 0x00,
    EXCHANGE = 0x01,
    DELETE = 0x02,
    FIRST_OPERATOR = 0x03,
    FIRST_COMPARISON = 0x09,
    ADD = 0x0F,
    STRING_AND = 0x10,
    JOIN = 0x17,
    NEGATION = 0x18,
    FIRST_FUNCTION = 0x19,
    DUPLICATE = 0x2D,
    MODULUS = 0x2E,
    JUMP = 0x2F,
    STACK_DATA = 0x30,
    COUNT_AND_JUMP = 0x31,
    IS_NEGATIVE = 0x32,
    IS_POSITIVE = 0x33,
    END_CALCULATION = 0x34,
    STACK_CONSTANT = 0xA0, /* these three take a number in their low bits */
    STORE = 0xC0,
    RECALL = 0xE0,
};

#define SLOT_MASK 0x1F
#define DATA_BIAS 0x50

static unsigned next_byte(struct zx81 *m)
{
    return zx81_peek(m, cpu_of(m)->hl_alt++);
}

/* The first byte has the count of the mantissa's bytes, and the exponent unless that follows. */
static void stack_data(struct zx81 *m)
{
    unsigned first = next_byte(m);
    uint8_t bytes[SINCLAIR_NUMBER_SIZE] = { 0 };
    bytes[0] = (uint8_t)((first % 64 != 0 ? first % 64 : next_byte(m)) + DATA_BIAS);
    for (unsigned i = 0; i <= first / 64; i++)
        bytes[1 + i] = (uint8_t)next_byte(m);
    zx81_push_number(m, sinclair_unpack(bytes));
}

static void jump_if(struct zx81 *m, bool is_taken)
{
    struct z80 *cpu = cpu_of(m);
    cpu->hl_alt = (uint16_t)(cpu->hl_alt + (is_taken ? (int8_t)zx81_peek(m, cpu->hl_alt) : 1));
}

/* Stacks the five bytes at an address, be they a number or a string. */
static void stack_copy(struct zx81 *m, unsigned address)
{
    zx81_push_number(m, (struct sinclair_number){ 0 });
    zx81_move(m, zx81_word(m, ZX81_STKEND) - SINCLAIR_NUMBER_SIZE, address, SINCLAIR_NUMBER_SIZE);
}

static bool use_slot(struct zx81 *m, unsigned literal)
{
    unsigned slot = literal & SLOT_MASK;
    unsigned memory = zx81_word(m, ZX81_MEM) + slot * SINCLAIR_NUMBER_SIZE;
    const struct sinclair_number constants[] = {
        sinclair_from_whole(0), sinclair_from_whole(1),  sinclair_from_double(0.5),
        zx81_half_pi(),         sinclair_from_whole(10),
    };
    if (literal >= RECALL)
        stack_copy(m, memory);
    else if (literal >= STORE)
        zx81_move(m, memory, zx81_word(m, ZX81_STKEND) - SINCLAIR_NUMBER_SIZE,
                  SINCLAIR_NUMBER_SIZE);
    else if (slot < COUNT_OF(constants))
        zx81_push_number(m, constants[slot]);
    return literal >= STORE || slot < COUNT_OF(constants);
}

/* A comparison takes its kind from B, as it was at the RST. */
static bool operate(struct zx81 *m, unsigned literal)
{
    static const uint8_t operators[] = {
        ZX81_MINUS, ZX81_TIMES,      ZX81_DIVIDE,        ZX81_POWER,   ZX81_OR,
        ZX81_AND,   ZX81_LESS_EQUAL, ZX81_GREATER_EQUAL, ZX81_UNEQUAL, ZX81_GREATER,
        ZX81_LESS,  ZX81_EQUAL,      ZX81_PLUS,
    };
    if (literal >= FIRST_FUNCTION) {
        unsigned code = literal - FIRST_FUNCTION + ZX81_CODE;
        if (literal >= DUPLICATE || code == ZX81_VAL || code == ZX81_USR)
            return false;
        zx81_operate(m, code, false);
        return true;
    }
    if (literal >= FIRST_COMPARISON && literal != ADD && literal != STRING_AND && literal != JOIN &&
        literal != zx81_byte(m, ZX81_BREG))
        return false;
    bool is_on_strings = literal >= STRING_AND;
    zx81_operate(m, operators[literal - (is_on_strings ? JOIN - ADD : 0) - FIRST_OPERATOR],
                 is_on_strings);
    return true;
}

/* False if it is not one of ours. */
static bool do_literal(struct zx81 *m, unsigned literal)
{
    unsigned top = (uint16_t)(zx81_word(m, ZX81_STKEND) - SINCLAIR_NUMBER_SIZE);
    struct sinclair_number x = zx81_get_number(m, top);
    switch (literal) {
    case JUMP_IF_TRUE:
    case JUMP:
        jump_if(m, literal == JUMP || !sinclair_is_zero(zx81_pop_number(m)));
        return true;
    case COUNT_AND_JUMP:
        zx81_set_byte(m, ZX81_BREG, zx81_byte(m, ZX81_BREG) - 1U);
        jump_if(m, zx81_byte(m, ZX81_BREG) != 0);
        return true;
    case EXCHANGE:
        for (unsigned at = top; at < top + SINCLAIR_NUMBER_SIZE; at++) {
            unsigned byte = zx81_peek(m, at);
            zx81_poke(m, at, zx81_peek(m, at - SINCLAIR_NUMBER_SIZE));
            zx81_poke(m, at - SINCLAIR_NUMBER_SIZE, byte);
        }
        return true;
    case DELETE:
        zx81_drop(m);
        return true;
    case DUPLICATE:
        stack_copy(m, top);
        return true;
    case STACK_DATA:
        stack_data(m);
        return true;
    case NEGATION:
        zx81_put_number(m, top, sinclair_negate(x));
        return true;
    case IS_NEGATIVE:
    case IS_POSITIVE:
        zx81_put_number(
            m, top,
            sinclair_from_whole(literal == IS_NEGATIVE ? x.is_negative : sinclair_is_positive(x)));
        return true;
    case MODULUS: {
        struct sinclair_number whole = zx81_get_number(m, top - SINCLAIR_NUMBER_SIZE);
        struct sinclair_number quotient = zx81_floor(m, zx81_divide(m, whole, x));
        zx81_put_number(m, top - SINCLAIR_NUMBER_SIZE,
                        zx81_subtract(m, whole, zx81_multiply(m, quotient, x)));
        zx81_put_number(m, top, quotient);
        return true;
    }
    default:
        return literal >= STACK_CONSTANT ? use_slot(m, literal) : operate(m, literal);
    }
}

/* HL' follows the bytes. It ends with HL at the last value, and DE after it. */
void zx81_calculate(struct zx81 *m)
{
    struct z80 *cpu = cpu_of(m);
    if (cpu->pc != STEP_CALCULATE) {
        unsigned literals = pop_word(m);
        push_word(m, cpu->hl_alt);
        cpu->hl_alt = (uint16_t)literals;
        zx81_set_byte(m, ZX81_BREG, cpu->bc >> 8);
        go_to_step(m, STEP_CALCULATE);
    }
    unsigned literal = next_byte(m);
    spend(m, COST_LITERAL, 1);
    if (literal == END_CALCULATION) {
        unsigned after = cpu->hl_alt;
        cpu->hl_alt = pop_word(m);
        cpu->de = zx81_word(m, ZX81_STKEND);
        cpu->hl = cpu->de - SINCLAIR_NUMBER_SIZE;
        push_word(m, after);
        go_to_step(m, STEP_RETURN);
    } else if (!do_literal(m, literal)) {
        zx80_watch_stop(&m->base, ACTIVITY_BEYOND,
                        "the program asks the ROM's calculator for operation $%02X, which our "
                        "firmware does not have; give the original with --rom",
                        literal);
    }
}
