#include "player/machines/zx80/firmware/expression.h"

#include "player/machines/zx80/firmware/operations.h"
#include "player/machines/zx80/firmware/variables.h"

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
struct pending {
    uint8_t kind, priority;
    uint16_t kept; /* the left operand, a function, or an array's name */
};

/* What the evaluator does next. */
enum next {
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

static enum next defer(struct zx80 *m, unsigned kind, unsigned priority, unsigned kept)
{
    m->cpu.sp -= size_of(kind);
    zx80_poke_word(m, m->cpu.sp, priority << 8 | kind);
    zx80_poke_word(m, m->cpu.sp + 2U, kept);
    return NEXT_OPERAND;
}

static struct pending top_pending(const struct zx80 *m)
{
    return (struct pending){ zx80_peek(m, m->cpu.sp), zx80_peek(m, m->cpu.sp + 1U),
                             zx80_peek_word(m, m->cpu.sp + 2U) };
}

void zx80_start_expression(struct zx80 *m, enum purpose purpose, unsigned kept)
{
    spend(m, COST_EXPRESSION, 1);
    defer(m, purpose, 0, kept);
    m->cpu.pc = PLACE_OPERAND;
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

static enum next give(struct zx80 *m, unsigned value, bool is_string)
{
    zx80_set_word(m, ZX80_RESULT, value);
    set_flag(m, ZX80_FLAG_NUMBER, !is_string);
    return NEXT_OPERATOR;
}

/* The cursor is after the name. One that is no function's is no operand at all. */
static enum next read_function(struct zx80 *m, uint16_t name)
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

static enum next read_name(struct zx80 *m)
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

static enum next read_operand(struct zx80 *m)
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

static enum next call_function(struct zx80 *m, enum zx80_function function)
{
    zx80_set_word(m, ZX80_CH_ADD, m->cursor);
    if (zx80_takes_string(function) == has_flag(m, ZX80_FLAG_NUMBER))
        return NEXT_OPERATOR;
    if (function != ZX80_USR)
        return give(m, zx80_apply(m, function, result(m)), zx80_gives_string(function));
    m->cpu.r = (uint8_t)(zx80_now(m) % 127); /* machine code takes it for a random number */
    push(m, PLACE_USR_ESCAPE);
    push(m, PLACE_USR_RETURN);
    m->cpu.pc = m->cpu.hl = result(m);
    return NEXT_PAUSE;
}

/* Hands the latest value to the entry that has just left the stack. */
static enum next resolve(struct zx80 *m, struct pending pending)
{
    if (pending.priority >= OF_STRINGS && zx80_is_comparison(pending.kind))
        return give(m, zx80_compare_strings(m, pending.kind, pending.kept, result(m)), false);
    /* No other is meant for strings: it acts on their addresses, as the operator three codes on. */
    if (pending.priority >= OF_STRINGS)
        pending.kind += 3;
    if (pending.kind >= PENDING_COUNT)
        return give(m, zx80_operate(m, pending.kind, (int16_t)pending.kept, (int16_t)result(m)),
                    false);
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

static enum next read_operator(struct zx80 *m, bool is_unwinding, struct outcome *outcome)
{
    struct pending pending = top_pending(m);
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
    m->cpu.sp += size_of(pending.kind);
    if (pending.kind >= PURPOSE_COUNT) {
        enum next next = resolve(m, pending);
        return is_unwinding && pending.kind >= PENDING_COUNT ? NEXT_UNWIND : next;
    }
    *outcome = (struct outcome){ pending.kind, pending.kept, result(m), is_string };
    return NEXT_STATEMENT;
}

bool zx80_evaluate(struct zx80 *m, uint32_t until, struct outcome *outcome)
{
    enum next next = NEXT_OPERAND;
    if (m->cpu.pc != PLACE_OPERAND) {
        bool has_value = m->cpu.pc == PLACE_USR_RETURN;
        m->cpu.sp += has_value ? 2 : 0;
        m->cursor = zx80_word(m, ZX80_CH_ADD);
        /* The original's test for BREAK soon starts a sync pulse, which ends any picture. */
        zx80_tv_start_sync(&m->tv, zx80_now(m));
        m->cpu.pc = PLACE_OPERAND;
        next = give(m, has_value ? m->cpu.hl : result(m), false);
    }
    for (;;) {
        if (next == NEXT_OPERAND && m->cpu.clock < until)
            next = read_operand(m);
        else if (next == NEXT_OPERATOR || next == NEXT_UNWIND)
            next = read_operator(m, next == NEXT_UNWIND, outcome);
        else
            return next == NEXT_STATEMENT;
    }
}
