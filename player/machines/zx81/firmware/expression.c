/*
 * Evaluates an expression by operator precedence, in steps, so that it can stop for the end of a
 * frame or for USR. Values wait on the calculator's stack. Operators wait on the Z80's, above a
 * mark that says what the value is for:
 *
 *     PRINT 1+A(2*        Z80: FOR_PRINT + [array A] FOR_SUBSCRIPT *        calculator: 1 2
 *
 * Each entry takes as much room as the original's stack does there, since in 1K that decides which
 * programs fit.
 */
#include "player/machines/zx81/firmware/basic.h"

/* A waiting operator is a word: its priority, this bit, and its code. A mark has no priority. */
#define ON_STRINGS 0x100
#define PRIORITY_SHIFT 9
#define NEGATE ZX81_NUMBER /* no operator has this code */

/* As for zx81_need_room(). */
#define DEPTH_OF_VAL 20
#define DEPTH_OF_FETCH 16
#define DEPTH_OF_PI 24

#define BYTES_UNDER_USR 8

/* The bytes that the original has on its stack beneath each mark, beyond what we keep there. */
static const uint8_t padding[ZX81_PURPOSE_COUNT] = {
    [FOR_BRACKET] = 2,     [FOR_SUBSCRIPT] = 12, [FOR_SLICE_START] = 13, [FOR_SLICE_END] = 11,
    [FOR_VAL] = 10,        [FOR_LET] = 2,        [FOR_ANSWER] = 2,       [FOR_ROW] = 2,
    [FOR_COLUMN] = 2,      [FOR_TAB] = 2,        [FOR_IF] = 2,           [FOR_DIMENSION] = 6,
    [FOR_FIRST_VALUE] = 2, [FOR_LOOP_LIMIT] = 2, [FOR_LOOP_STEP] = 2,    [FOR_FIRST_OF_TWO] = 2,
    [FOR_LAST] = 2,        [FOR_OPTIONAL] = 4,
};

void zx81_start_expression(struct zx81 *m, enum zx81_purpose purpose)
{
    cpu_of(m)->sp -= padding[purpose];
    push_word(m, purpose);
    go_to_step(m, STEP_OPERAND);
}

static bool is_number(const struct zx81 *m)
{
    return has_bit(m, ZX81_FLAGS, ZX81_FLAG_NUMBER);
}

/* The original checks no operand's type as it runs, and reads a string's bytes as a number. */
static void expect_type(struct zx81 *m, bool wants_number)
{
    if (is_number(m) != wants_number)
        zx81_give_up(m, "the line mixes strings and numbers in a way that the editor refuses");
}

static unsigned waiting(struct zx81 *m)
{
    return zx81_peek_word(m, cpu_of(m)->sp);
}

/* Variables and their parts */

/* `value` is the address of its five bytes. */
static void found_number(struct zx81 *m, unsigned value)
{
    if (waiting(m) == FOR_TARGET) {
        zx81_set_word(m, ZX81_DEST, value - 1);
        set_bit(m, ZX81_FLAGS, ZX81_FLAG_NUMBER, true);
    } else {
        spend(m, COST_FETCH_NUMBER, 1);
        zx81_push_number(m, zx81_get_number(m, value));
    }
    go_to_step(m, STEP_OPERATOR);
}

static unsigned pop_subscript(struct zx81 *m)
{
    expect_type(m, true);
    return zx81_pop_whole(m, UINT16_MAX);
}

static unsigned len_on_stack(const struct zx81 *m)
{
    return zx81_peek_word(m, zx81_word(m, ZX81_STKEND) - 2U);
}

/* A slice that ends before it starts is empty, wherever it is. */
static void cut_slice(struct zx81 *m, unsigned first, unsigned last)
{
    struct zx81_string text = zx81_pop_string(m);
    expect_code(m, ZX81_CLOSE);
    code_here(m);
    spend(m, COST_SLICE, 1);
    if (first <= last && (first == 0 || last > text.len))
        zx81_fail(m, REPORT_SUBSCRIPT);
    zx81_push_string(m, (struct zx81_string){ (uint16_t)(text.address + first - 1),
                                              (uint16_t)(first <= last ? last - first + 1 : 0),
                                              false });
    go_to_step(m, STEP_OPERATOR);
}

/* After TO. */
static void go_on_slicing(struct zx81 *m, unsigned first)
{
    if (code_here(m) == ZX81_CLOSE) {
        cut_slice(m, first, len_on_stack(m));
    } else {
        push_word(m, first);
        zx81_start_expression(m, FOR_SLICE_END);
    }
}

/* After the bracket, or after the comma that follows an array's other subscripts. */
static void start_slice(struct zx81 *m)
{
    if (take_code(m, ZX81_TO))
        go_on_slicing(m, 1);
    else if (code_here(m) == ZX81_CLOSE)
        cut_slice(m, 1, len_on_stack(m));
    else
        zx81_start_expression(m, FOR_SLICE_START);
}

/* How far the subscripts of an array have got. It waits on the Z80's stack. */
struct element_search {
    uint16_t variable;
    uint16_t done;  /* dimensions */
    uint16_t index; /* among the parts that those pick from */
};

static unsigned dimension_count(const struct zx81 *m, unsigned variable)
{
    return zx81_peek(m, variable + SINCLAIR_VARIABLE_HEAD_SIZE);
}

static unsigned dimension_address(unsigned variable, unsigned which)
{
    return variable + SINCLAIR_VARIABLE_HEAD_SIZE + 1 + 2 * which;
}

/* The last dimension of an array of strings is their length, and takes a slice if anything. */
static void go_on_in_array(struct zx81 *m, struct element_search search)
{
    unsigned count = dimension_count(m, search.variable);
    unsigned elements = dimension_address(search.variable, count);
    bool has_strings = zx81_peek(m, search.variable) >= SINCLAIR_STRING_ARRAY;
    unsigned separator = search.done == 0 ? ZX81_OPEN : ZX81_COMMA;
    if (search.done + (unsigned)has_strings < count) {
        if (!take_code(m, separator))
            zx81_fail(m, REPORT_SUBSCRIPT);
        push_word(m, search.variable);
        push_word(m, search.done);
        push_word(m, search.index);
        zx81_start_expression(m, FOR_SUBSCRIPT);
        return;
    }
    bool is_sliced = has_strings && take_code(m, separator);
    if (!is_sliced && search.done > 0 && !take_code(m, ZX81_CLOSE))
        zx81_fail(m, REPORT_SUBSCRIPT);
    code_here(m);
    spend(m, has_strings ? COST_STRING_ELEMENT : COST_ELEMENT, 1);
    if (!has_strings) {
        found_number(m, (uint16_t)(elements + search.index * SINCLAIR_NUMBER_SIZE));
        return;
    }
    uint16_t len = zx81_peek_word(m, elements - 2);
    zx81_push_string(
        m, (struct zx81_string){ (uint16_t)(elements + (unsigned)search.index * len), len, false });
    go_to_step(m, STEP_OPERATOR);
    if (is_sliced)
        start_slice(m);
}

static void use_subscript(struct zx81 *m)
{
    struct element_search search;
    search.index = pop_word(m);
    search.done = pop_word(m);
    search.variable = pop_word(m);
    unsigned subscript = pop_subscript(m);
    unsigned most = zx81_peek_word(m, dimension_address(search.variable, search.done++));
    if (subscript == 0 || subscript > most)
        zx81_fail(m, REPORT_SUBSCRIPT);
    spend(m, COST_SUBSCRIPT, 1);
    search.index = (uint16_t)(search.index * most + subscript - 1);
    go_on_in_array(m, search);
}

static void start_variable(struct zx81 *m)
{
    struct zx81_name name = zx81_take_name(m);
    bool is_target = waiting(m) == FOR_TARGET;
    if (is_target)
        zx81_set_byte(m, ZX81_FLAGX, name.variable == 0 ? FLAGX_NEW_VARIABLE : 0);
    go_to_step(m, STEP_OPERATOR);
    if (name.variable == 0) {
        if (!is_target || code_here(m) == ZX81_OPEN)
            zx81_fail(m, REPORT_UNKNOWN_VARIABLE);
        zx81_set_word(m, ZX81_DEST, name.address);
        set_bit(m, ZX81_FLAGS, ZX81_FLAG_NUMBER, name.kind != SINCLAIR_STRING);
    } else if (name.kind == SINCLAIR_SHORT_NAME || name.kind == SINCLAIR_LONG_NAME) {
        found_number(m, name.variable + 1U);
    } else if (zx81_peek(m, name.variable) >= SINCLAIR_NUMBER_ARRAY) {
        go_on_in_array(m, (struct element_search){ .variable = name.variable });
    } else {
        spend(m, COST_FETCH_STRING, 1);
        zx81_need_room(m, SINCLAIR_NUMBER_SIZE, DEPTH_OF_FETCH);
        zx81_push_string(m, (struct zx81_string){ name.variable + SINCLAIR_VARIABLE_HEAD_SIZE,
                                                  zx81_peek_word(m, name.variable + 1U), true });
    }
}

static void note_string_target(struct zx81 *m)
{
    struct zx81_string text = zx81_pop_string(m);
    spend(m, COST_STRING_TARGET, 1);
    zx81_set_word(m, ZX81_DEST, text.address);
    zx81_set_word(m, ZX81_STRLEN, text.len);
    set_bit(m, ZX81_FLAGX, FLAGX_WHOLE_STRING, text.is_variable);
}

/* Operands */

/* Moves CH_ADD past the next `code`, and returns how many came before that. */
static unsigned pass_to(struct zx81 *m, unsigned code)
{
    unsigned start = zx81_word(m, ZX81_CH_ADD);
    unsigned len = 0;
    for (; zx81_peek(m, start + len) != code; len++) {
        if (code == ZX81_QUOTE && zx81_peek(m, start + len) == ZX81_NEWLINE)
            zx81_fail(m, REPORT_NONSENSE);
    }
    zx81_set_word(m, ZX81_CH_ADD, start + len + 1);
    return len;
}

/* The digits are only for show: the value is hidden after them. */
static void read_number(struct zx81 *m)
{
    spend(m, COST_NUMBER, 1);
    spend(m, COST_DIGIT, pass_to(m, ZX81_NUMBER));
    unsigned value = zx81_word(m, ZX81_CH_ADD);
    zx81_set_word(m, ZX81_CH_ADD, value + SINCLAIR_NUMBER_SIZE);
    zx81_push_number(m, zx81_get_number(m, value));
}

static void read_string(struct zx81 *m)
{
    struct zx81_string text = { .address = zx81_word(m, ZX81_CH_ADD) };
    text.len = (uint16_t)pass_to(m, ZX81_QUOTE);
    spend(m, COST_STRING, 1);
    spend(m, COST_STRING_CODE, text.len);
    zx81_push_string(m, text);
}

/* The text is the key's entry in the ROM's table. */
static void read_key(struct zx81 *m)
{
    zx81_watch_poll(m);
    unsigned matrix = zx80_key_matrix(zx81_keys_down(&m->base));
    unsigned key = zx80_key_in_matrix(matrix);
    spend(m, key != 0 ? COST_INKEY_PRESSED : COST_INKEY, 1);
    unsigned address = KEY_TABLE + key + ((matrix & ZX80_UNSHIFTED) == 0 ? SHIFTED_KEYS : 0);
    zx81_push_string(m, (struct zx81_string){ (uint16_t)address, key != 0, false });
}

static void hold_operator(struct zx81 *m, unsigned code, enum operator_priority priority,
                          bool is_on_strings)
{
    push_word(m, priority << PRIORITY_SHIFT | (is_on_strings ? ON_STRINGS : 0) | code);
    go_to_step(m, STEP_OPERAND);
}

static void read_operand(struct zx81 *m)
{
    unsigned code = code_here(m);
    go_to_step(m, STEP_OPERATOR);
    if (zx80_is_letter(code) || waiting(m) == FOR_TARGET) {
        start_variable(m);
        return;
    }
    if (zx80_is_digit(code) || code == ZX81_DOT) {
        read_number(m);
        return;
    }
    pass_code(m);
    if (code == ZX81_QUOTE) {
        read_string(m);
    } else if (code == ZX81_OPEN) {
        spend(m, COST_BRACKET, 1);
        zx81_start_expression(m, FOR_BRACKET);
    } else if (code == ZX81_RND) {
        zx81_push_number(m, zx81_random(m));
    } else if (code == ZX81_PI) {
        struct sinclair_number pi = zx81_half_pi();
        pi.exponent++;
        zx81_need_room(m, SINCLAIR_NUMBER_SIZE, DEPTH_OF_PI);
        spend(m, COST_PI, 1);
        zx81_push_number(m, pi);
    } else if (code == ZX81_INKEY) {
        read_key(m);
    } else if (code == ZX81_MINUS) {
        hold_operator(m, NEGATE, PRIORITY_NEGATE, false);
    } else if (code == ZX81_NOT || zx81_is_function(code)) {
        hold_operator(m, code, code == ZX81_NOT ? PRIORITY_NOT : PRIORITY_FUNCTION,
                      zx81_takes_string(code));
    } else {
        zx81_fail(m, REPORT_NONSENSE);
    }
}

/* Operators */

/* The text is copied to the work space and gets its hidden numbers, as a typed line does. */
static void start_val(struct zx81 *m)
{
    struct zx81_string text = zx81_pop_string(m);
    unsigned copy = zx81_reserve(m, text.len + 1U, DEPTH_OF_VAL);
    zx81_move(m, copy, text.address, text.len);
    zx81_poke(m, copy + text.len, ZX81_NEWLINE);
    spend(m, COST_VAL, 1);
    push_word(m, zx81_word(m, ZX81_CH_ADD));
    zx81_set_word(m, ZX81_CH_ADD, copy);
    zx81_start_expression(m, FOR_VAL);
    enum zx80_problem problem = zx81_check_in_place(m, copy, text.len, TYPE_NUMBER).problem;
    if (problem != ZX80_FINE)
        zx81_fail(m, problem == ZX80_BIG_NUMBER ? REPORT_OVERFLOW : REPORT_NONSENSE);
}

/* The registers are as the original leaves them, since programs come to depend on that. */
static void call_machine_code(struct zx81 *m)
{
    struct z80 *cpu = cpu_of(m);
    cpu->bc = (uint16_t)zx81_pop_whole(m, UINT16_MAX);
    cpu->a = (uint8_t)cpu->bc;
    cpu->f = Z80_Z | Z80_H | Z80_PV;
    cpu->de = zx81_word(m, ZX81_STKEND);
    cpu->hl = STEP_STACK_RESULT;
    zx81_set_byte(m, ZX81_BREG, cpu->bc >> 8);
    cpu->sp -= BYTES_UNDER_USR;
    spend(m, COST_USR, 1);
    push_word(m, STEP_AFTER_USR);
    push_word(m, STEP_STACK_RESULT);
    push_word(m, cpu->bc);
    z80_note_jump(&m->base.board.jumps, JUMP_USR, 0, cpu->bc);
    go_to_step(m, STEP_RETURN);
}

static void apply(struct zx81 *m, unsigned entry)
{
    unsigned code = entry & UINT8_MAX;
    bool is_on_strings = (entry & ON_STRINGS) != 0;
    expect_type(m, !is_on_strings || code == ZX81_AND);
    spend(m, zx81_priority(code) != PRIORITY_NONE ? COST_OPERATOR : COST_FUNCTION, 1);
    if (code == NEGATE) {
        spend(m, COST_NEGATE, 1);
        zx81_push_number(m, sinclair_negate(zx81_pop_number(m)));
    } else if (code == ZX81_VAL) {
        start_val(m);
    } else if (code == ZX81_USR) {
        call_machine_code(m);
    } else {
        zx81_operate(m, code, is_on_strings);
    }
}

static void finish(struct zx81 *m, unsigned purpose)
{
    if (purpose >= ZX81_PURPOSE_COUNT)
        zx81_give_up(m, "the program has changed BASIC's own stack");
    cpu_of(m)->sp += padding[purpose];
    switch (purpose) {
    case FOR_BRACKET:
        expect_code(m, ZX81_CLOSE);
        break;
    case FOR_SUBSCRIPT:
        use_subscript(m);
        break;
    case FOR_SLICE_START: {
        unsigned first = pop_subscript(m);
        spend(m, COST_SLICE_NUMBER, 1);
        if (take_code(m, ZX81_TO))
            go_on_slicing(m, first);
        else
            cut_slice(m, first, first);
        break;
    }
    case FOR_SLICE_END:
        spend(m, COST_SLICE_NUMBER, 1);
        cut_slice(m, pop_word(m), pop_subscript(m));
        break;
    case FOR_VAL:
        zx81_set_word(m, ZX81_CH_ADD, pop_word(m));
        break;
    case FOR_MACHINE_CODE:
        go_to_step(m, STEP_RETURN);
        break;
    default:
        zx81_use_value(m, purpose);
        break;
    }
}

/* An operand passes the spaces after it, but a grouping bracket does not: (1) +2 ends at the space.
 */
static void read_operator(struct zx81 *m)
{
    unsigned code = zx81_peek(m, zx81_word(m, ZX81_CH_ADD));
    unsigned entry = waiting(m);
    enum operator_priority priority = entry == FOR_TARGET ? PRIORITY_NONE : zx81_priority(code);
    if (code == ZX81_OPEN && !is_number(m)) {
        pass_code(m);
        start_slice(m);
    } else if (priority > entry >> PRIORITY_SHIFT) {
        if (!is_number(m) &&
            operator_right_type(priority, code == ZX81_PLUS, TYPE_STRING) == TYPE_NONE)
            zx81_fail(m, REPORT_NONSENSE);
        pass_code(m);
        hold_operator(m, code, priority, !is_number(m));
    } else if (pop_word(m) >> PRIORITY_SHIFT != PRIORITY_NONE) {
        spend(m, COST_OPERATOR_PASSED, priority != PRIORITY_NONE);
        apply(m, entry);
    } else {
        if (entry == FOR_TARGET && !is_number(m) && !has_bit(m, ZX81_FLAGX, FLAGX_NEW_VARIABLE))
            note_string_target(m);
        spend(m, COST_ENDED_BY_SIGN, code < ZX81_DOT);
        finish(m, entry);
    }
}

void zx81_evaluate(struct zx81 *m)
{
    struct z80 *cpu = cpu_of(m);
    if (cpu->pc == STEP_AFTER_USR) {
        cpu->sp += BYTES_UNDER_USR;
        spend(m, COST_AFTER_USR, 1);
        go_to_step(m, STEP_OPERATOR);
    }
    do {
        if (cpu->pc == STEP_OPERAND) {
            read_operand(m);
            code_here(m);
        } else {
            read_operator(m);
        }
    } while ((cpu->pc == STEP_OPERAND || cpu->pc == STEP_OPERATOR) &&
             m->basic.work < m->basic.budget);
}
