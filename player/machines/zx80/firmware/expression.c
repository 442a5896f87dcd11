/*
 * Evaluates expressions by operator precedence. What is pending lies on the Z80's stack and not on
 * C's, so that evaluation can stop for USR or the end of a frame, and go on later.
 *
 * In PRINT 1+2*3, the stack gets "for PRINT", then "1 +", then "2 *", as * binds tighter than +.
 * The end of the line binds loosest, so the entries leave in turn: 6, then 7, which goes to PRINT.
 *
 * A string is the address of its text, which a quote ends. As on the original, an error stops
 * nothing until the line ends. An unknown variable counts as the value before it, so GO TO Q
 * reports 2/0.
 */
#include "common/zx80/syntax.h"
#include "player/machines/zx80/firmware/basic.h"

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

/* The original works on magnitudes, so -32768 is too big. */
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

static uint16_t operate(struct zx80 *m, unsigned token, int16_t left, int16_t right)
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
static uint16_t compare_strings(struct zx80 *m, unsigned token, unsigned left, unsigned right)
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

/* Any function but USR. */
static uint16_t apply(struct zx80 *m, enum zx80_function function, uint16_t argument)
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

/* What waits on the stack for a value, besides the purposes and the operators' tokens. */
enum {
    PENDING_BRACKET = PURPOSE_COUNT,
    PENDING_FUNCTION,
    /* The original works a subscript out twice, which shows when it calls RND or USR. */
    PENDING_SUBSCRIPT,
    PENDING_SUBSCRIPT_AGAIN,
    PENDING_COUNT,
};

/* The stack that the original uses for each, so that memory runs out at the same moment. */
#define OPERATOR_SIZE 4
static const uint8_t sizes[PENDING_COUNT] = {
    [FOR_PRINT] = 6,
    [FOR_IF] = 8,
    [FOR_LET] = 8,
    [FOR_ELEMENT] = 16,
    [FOR_START] = 8,
    [FOR_LIMIT] = 10,
    [FOR_DIM] = 8,
    [FOR_ADDRESS] = 8,
    [FOR_BYTE] = 8,
    [FOR_GO_TO] = 8,
    [FOR_GO_SUB] = 8,
    [FOR_RUN] = 10,
    [FOR_LIST] = 10,
    [FOR_SEED] = 10,
    [PENDING_BRACKET] = 6,
    [PENDING_FUNCTION] = 12,
    [PENDING_SUBSCRIPT] = 10,
    [PENDING_SUBSCRIPT_AGAIN] = 12,
};

#define OF_STRINGS 0x80 /* in an operator's priority */

/* The first four bytes of each entry. */
struct pending_operation {
    uint8_t kind, priority;
    uint16_t kept; /* the left operand, a function, or an array's name */
};

/* What the evaluator does next. */
enum evaluator_step {
    NEXT_OPERAND,
    NEXT_OPERATOR,
    NEXT_UNWIND, /* an operand is missing, which ends the expression up to its bracket */
    NEXT_PAUSE,
    NEXT_STATEMENT,
};

static unsigned size_of(unsigned kind)
{
    return kind < PENDING_COUNT ? sizes[kind] : OPERATOR_SIZE;
}

static enum evaluator_step defer(struct zx80 *m, unsigned kind, unsigned priority, unsigned kept)
{
    m->board.cpu.sp -= size_of(kind);
    zx80_poke_word(m, m->board.cpu.sp, priority << 8 | kind);
    zx80_poke_word(m, m->board.cpu.sp + 2U, kept);
    return NEXT_OPERAND;
}

static struct pending_operation top_pending(const struct zx80 *m)
{
    return (struct pending_operation){ zx80_peek(m, m->board.cpu.sp),
                                       zx80_peek(m, m->board.cpu.sp + 1U),
                                       zx80_peek_word(m, m->board.cpu.sp + 2U) };
}

void zx80_start_expression(struct zx80 *m, enum zx80_purpose purpose, unsigned kept)
{
    spend(m, COST_EXPRESSION, 1);
    defer(m, purpose, 0, kept);
    m->board.cpu.pc = STEP_OPERAND;
}

uint16_t zx80_read_constant(struct zx80 *m)
{
    /* The editor refuses what is too big. In a file, it stays big and does not wrap round. */
    enum {
        CEILING = 0x0D00
    };
    unsigned value = 0;
    for (unsigned code; zx80_is_digit(code = zx80_peek(m, m->cursor)); m->cursor++) {
        value = (value < CEILING ? value : CEILING | (value & 0xFF)) * 10 + code - ZX80_0;
        spend(m, COST_DIGIT, 1);
    }
    return (uint16_t)value;
}

void zx80_skip_literal(struct zx80 *m)
{
    unsigned code;
    do {
        code = zx80_peek(m, ++m->cursor);
        spend(m, COST_CODE_SKIPPED, 1);
    } while (code != ZX80_QUOTE && code != ZX80_NEWLINE);
    m->cursor += code == ZX80_QUOTE;
}

static enum zx80_function function_named(const struct zx80 *m, uint16_t name, uint16_t end)
{
    uint8_t codes[4];
    for (unsigned i = 0; i < sizeof codes; i++)
        codes[i] = zx80_peek(m, name + i);
    return zx80_find_function(codes, (uint16_t)(end - name));
}

/* The latest value is in RESULT, and its type in FLAGS. */
static uint16_t result(const struct zx80 *m)
{
    return zx80_word(m, ZX80_RESULT);
}

static enum evaluator_step give(struct zx80 *m, unsigned value, bool is_string)
{
    zx80_set_word(m, ZX80_RESULT, value);
    set_flag(m, ZX80_FLAG_NUMBER, !is_string);
    return NEXT_OPERATOR;
}

/* The cursor is after the name. If it names no function, there is no operand at all. */
static enum evaluator_step read_function(struct zx80 *m, uint16_t name)
{
    enum zx80_function function = function_named(m, name, m->cursor);
    if (function == ZX80_NO_FUNCTION || zx80_peek(m, m->cursor) != ZX80_OPEN) {
        m->cursor = name;
        set_flag(m, ZX80_FLAG_NUMBER, true);
        return NEXT_UNWIND;
    }
    m->cursor++;
    spend(m, COST_FUNCTION, 1);
    spend(m, COST_FUNCTION_PASSED, function);
    return defer(m, PENDING_FUNCTION, 0, function);
}

static enum evaluator_step read_name(struct zx80 *m)
{
    uint16_t name = m->cursor++;
    if (zx80_peek(m, m->cursor) == ZX80_OPEN) {
        m->cursor++;
        spend(m, COST_SUBSCRIPT, 1);
        return defer(m, PENDING_SUBSCRIPT, 0, name);
    }
    for (; zx80_is_alphanumeric(zx80_peek(m, m->cursor)); m->cursor++)
        spend(m, COST_NAME_CODE, 1);
    bool is_string = zx80_peek(m, m->cursor) == ZX80_DOLLAR;
    bool is_long = m->cursor != (uint16_t)(name + 1);
    m->cursor += is_string;
    if (is_long && (is_string || zx80_peek(m, m->cursor) == ZX80_OPEN))
        return read_function(m, name);
    unsigned address = zx80_find_variable(m, name);
    if (address != 0)
        return give(m, is_string ? address : zx80_peek_word(m, address), is_string);
    set_report(m, REPORT_UNKNOWN_VARIABLE);
    return give(m, result(m), is_string);
}

static enum evaluator_step read_operand(struct zx80 *m)
{
    unsigned code = current_code(m);
    if (zx80_is_letter(code))
        return read_name(m);
    if (zx80_is_digit(code)) {
        spend(m, COST_CONSTANT, 1);
        return give(m, zx80_read_constant(m), false);
    }
    if (code == ZX80_QUOTE) {
        unsigned text = m->cursor + 1U;
        spend(m, COST_LITERAL, 1);
        zx80_skip_literal(m);
        return give(m, text, true);
    }
    if (code != ZX80_OPEN && code != ZX80_MINUS && code != ZX80_NOT)
        return NEXT_UNWIND;
    m->cursor++;
    if (code == ZX80_OPEN) {
        spend(m, COST_BRACKET, 1);
        return defer(m, PENDING_BRACKET, 0, 0);
    }
    spend(m, COST_PREFIX, 1);
    /* NOT X is -1-X, and -X is 0-X. */
    return code == ZX80_NOT ? defer(m, ZX80_MINUS, ZX80_PRIORITY_NOT, 0xFFFF)
                            : defer(m, ZX80_MINUS, ZX80_PRIORITY_NEGATE, 0);
}

static enum evaluator_step call_function(struct zx80 *m, enum zx80_function function)
{
    zx80_set_word(m, ZX80_CH_ADD, m->cursor);
    if (zx80_takes_string(function) == has_flag(m, ZX80_FLAG_NUMBER))
        return NEXT_OPERATOR;
    if (function != ZX80_USR)
        return give(m, apply(m, function, result(m)), zx80_gives_string(function));
    m->board.cpu.r = (uint8_t)(zx80_now(m) % 127); /* machine code takes it for a random number */
    push(m, STEP_USR_ESCAPE);
    push(m, STEP_USR_RETURN);
    m->board.cpu.pc = m->board.cpu.hl = result(m);
    return NEXT_PAUSE;
}

/* Hands the latest value to the entry that has just left the stack. */
static enum evaluator_step resolve(struct zx80 *m, struct pending_operation pending)
{
    if (pending.priority >= OF_STRINGS && zx80_is_comparison(pending.kind))
        return give(m, compare_strings(m, pending.kind, pending.kept, result(m)), false);
    /* On strings, any other operator acts on their addresses, as the operator three codes on. */
    if (pending.priority >= OF_STRINGS)
        pending.kind += 3;
    if (pending.kind >= PENDING_COUNT)
        return give(m, operate(m, pending.kind, (int16_t)pending.kept, (int16_t)result(m)), false);
    accept_code(m, ZX80_CLOSE);
    switch (pending.kind) {
    case PENDING_FUNCTION:
        return call_function(m, pending.kept);
    case PENDING_SUBSCRIPT:
        m->cursor = pending.kept + 2;
        return defer(m, PENDING_SUBSCRIPT_AGAIN, 0, pending.kept);
    case PENDING_SUBSCRIPT_AGAIN: {
        unsigned element = zx80_find_element(m, pending.kept, result(m));
        return give(m, element != 0 ? zx80_peek_word(m, element) : result(m), false);
    }
    default:
        return NEXT_OPERATOR;
    }
}

static enum evaluator_step read_operator(struct zx80 *m, bool is_unwinding,
                                         struct zx80_outcome *outcome)
{
    struct pending_operation pending = top_pending(m);
    unsigned code = current_code(m);
    unsigned priority = is_unwinding ? 0 : zx80_priority(code);
    bool is_string = !has_flag(m, ZX80_FLAG_NUMBER);
    if (priority > pending.priority % OF_STRINGS) {
        m->cursor++;
        spend(m, COST_OPERATOR, 1);
        return defer(m, code, priority | (is_string ? OF_STRINGS : 0), result(m));
    }
    if (pending.kind == 0 || (pending.kind >= PENDING_COUNT && zx80_priority(pending.kind) == 0)) {
        zx80_watch_stop(m, ACTIVITY_CRASHED, "the stack has been overwritten");
        return NEXT_PAUSE;
    }
    m->board.cpu.sp += size_of(pending.kind);
    if (pending.kind >= PURPOSE_COUNT) {
        enum evaluator_step next = resolve(m, pending);
        return is_unwinding && pending.kind >= PENDING_COUNT ? NEXT_UNWIND : next;
    }
    *outcome = (struct zx80_outcome){ pending.kind, pending.kept, result(m), is_string };
    return NEXT_STATEMENT;
}

bool zx80_evaluate(struct zx80 *m, uint32_t until, struct zx80_outcome *outcome)
{
    enum evaluator_step next = NEXT_OPERAND;
    if (m->board.cpu.pc != STEP_OPERAND) {
        bool has_value = m->board.cpu.pc == STEP_USR_RETURN;
        m->board.cpu.sp += has_value ? 2 : 0;
        m->cursor = zx80_word(m, ZX80_CH_ADD);
        /* The original's test for BREAK soon starts a sync pulse, which ends any picture. */
        zx80_tv_start_sync(&m->board.tv, zx80_now(m));
        m->board.cpu.pc = STEP_OPERAND;
        next = give(m, has_value ? m->board.cpu.hl : result(m), false);
    }
    for (;;) {
        if (next == NEXT_OPERAND && m->board.cpu.clock < until)
            next = read_operand(m);
        else if (next == NEXT_OPERATOR || next == NEXT_UNWIND)
            next = read_operator(m, next == NEXT_UNWIND, outcome);
        else
            return next == NEXT_STATEMENT;
    }
}
