/*
 * Runs a program, line by line. Each statement runs in steps: a step ends the statement, or asks
 * for an expression and names the purpose for which the next step will get its value. So POKE A,B
 * asks FOR_ADDRESS, then FOR_BYTE with the address kept, and then writes.
 */
#include "common/zx80/cassette.h"
#include "player/machines/zx80/firmware/basic.h"

/* As for zx80_fits(). */
#define DEPTH_OF_GO_SUB 2
#define DEPTH_OF_INPUT 4
#define DEPTH_OF_LET 8
#define DEPTH_OF_FOR 12
#define DEPTH_OF_REPORT 4
#define DEPTH_OF_REPORTED_LINE 10

/* What GO SUB wants to be left after its own two bytes. */
#define GO_SUB_ROOM 6

static void jump(struct zx80 *m, unsigned line)
{
    zx80_set_word(m, ZX80_PPC, line);
    set_flag(m, ZX80_FLAG_JUMP, true);
}

/* The original steps before it looks, so with nothing left on this line it skips all of the next.
 */
static void skip_rest(struct zx80 *m)
{
    current_code(m);
    unsigned len = 1 + zx80_distance_to(m, m->cursor + 1U, ZX80_NEWLINE);
    m->cursor += len;
    spend(m, COST_CODE_SKIPPED, len);
}

/* Notes the variable at the cursor in DEST, and passes it. Its subscript is worked out later. */
static void pass_target(struct zx80 *m)
{
    current_code(m);
    uint16_t name = m->cursor;
    zx80_set_word(m, ZX80_DEST, name);
    while (zx80_is_alphanumeric(zx80_peek(m, m->cursor)) || zx80_peek(m, m->cursor) == ZX80_DOLLAR)
        m->cursor++;
    for (int depth = 0; depth > 0 || zx80_peek(m, m->cursor) == ZX80_OPEN;) {
        unsigned code = zx80_peek(m, m->cursor);
        if (code == ZX80_NEWLINE)
            break;
        depth += (code == ZX80_OPEN) - (code == ZX80_CLOSE);
        if (code == ZX80_QUOTE)
            zx80_skip_literal(m);
        else
            m->cursor++;
    }
    spend(m, COST_TARGET_CODE, (uint16_t)(m->cursor - name));
}

/* Notes the one-letter name at the cursor in DEST, and passes it. */
static void pass_letter(struct zx80 *m)
{
    current_code(m);
    zx80_set_word(m, ZX80_DEST, m->cursor++);
}

static void assign(struct zx80 *m, const struct zx80_outcome *outcome)
{
    unsigned name = zx80_word(m, ZX80_DEST);
    if (has_failed(m))
        return;
    if (outcome->is_string) {
        zx80_assign_string(m, name, outcome->value);
    } else if (zx80_peek(m, name + 1) == ZX80_DOLLAR && zx80_find_variable(m, name) != 0) {
        return; /* LET A$=A$+B$ gives a number, which leaves the string as it was */
    } else if (zx80_peek(m, name + 1) != ZX80_OPEN) {
        zx80_assign_number(m, name, outcome->value, DEPTH_OF_LET);
    } else {
        m->cursor = (uint16_t)(name + 2);
        spend(m, COST_SUBSCRIPT, 1);
        zx80_start_expression(m, FOR_ELEMENT, outcome->value);
    }
}

static void assign_element(struct zx80 *m, unsigned subscript, unsigned value)
{
    unsigned element = zx80_find_element(m, zx80_word(m, ZX80_DEST), subscript);
    if (element != 0)
        zx80_poke_word(m, element, value);
    m->cursor += zx80_distance_to(m, m->cursor, ZX80_NEWLINE);
}

static void start_loop(struct zx80 *m, unsigned start, unsigned limit)
{
    if (has_failed(m))
        return;
    unsigned value = zx80_assign_number(m, zx80_word(m, ZX80_DEST), start, DEPTH_OF_FOR);
    if (value == 0)
        return;
    zx80_make_loop(m, value);
    zx80_poke_word(m, value + LOOP_LIMIT, limit);
    zx80_poke_word(m, value + LOOP_LINE, zx80_word(m, ZX80_PPC) + 1U);
}

static void run_next(struct zx80 *m)
{
    spend(m, COST_NEXT, 1);
    pass_letter(m);
    unsigned value = zx80_find_variable(m, zx80_word(m, ZX80_DEST));
    if (value == 0 || !zx80_is_loop(m, value)) {
        set_report(m, value == 0 ? REPORT_UNKNOWN_VARIABLE : REPORT_NO_FOR);
        return;
    }
    int16_t count = (int16_t)(zx80_peek_word(m, value) + 1);
    zx80_poke_word(m, value, (uint16_t)count);
    if (count <= (int16_t)zx80_peek_word(m, value + LOOP_LIMIT))
        jump(m, zx80_peek_word(m, value + LOOP_LINE));
}

static void go_sub(struct zx80 *m, unsigned line)
{
    push(m, zx80_word(m, ZX80_PPC) + 1U);
    jump(m, line);
    zx80_has_room(m, GO_SUB_ROOM, DEPTH_OF_GO_SUB);
}

static void run_return(struct zx80 *m)
{
    if (zx80_peek(m, m->board.cpu.sp + 1U) == STACK_MARKER)
        set_report(m, REPORT_NO_GO_SUB);
    else
        jump(m, pop(m));
}

/* Hands the editor a line for the answer, with the quotes if it is a string. */
static void run_input(struct zx80 *m)
{
    static const uint8_t for_number[] = { CURSOR_CODE, ZX80_NEWLINE };
    static const uint8_t for_string[] = { ZX80_QUOTE, CURSOR_CODE, ZX80_QUOTE, ZX80_NEWLINE };
    pass_target(m);
    if ((int16_t)zx80_word(m, ZX80_PPC) < 0) {
        set_report(m, REPORT_DIRECT_INPUT);
        return;
    }
    bool is_string = zx80_peek(m, zx80_word(m, ZX80_DEST) + 1U) == ZX80_DOLLAR;
    unsigned others = zx80_byte(m, ZX80_FLAGX) & ~ZX80_FLAGX_NUMBER;
    zx80_set_byte(m, ZX80_FLAGX, others | ZX80_FLAGX_INPUT | (is_string ? 0 : ZX80_FLAGX_NUMBER));
    unsigned size = is_string ? sizeof for_string : sizeof for_number;
    unsigned line = zx80_reserve(m, size, DEPTH_OF_INPUT);
    if (line == 0)
        return;
    for (unsigned i = 0; i < size; i++)
        zx80_poke(m, line + i, is_string ? for_string[i] : for_number[i]);
    zx80_set_byte(m, ZX80_DF_SZ, zx80_byte(m, ZX80_ROW) + 1U);
    m->board.cpu.pc = STEP_EDIT_LINE;
}

static void run_save(struct zx80 *m)
{
    zx80_save_tape(&m->board, ZX80_RAM, zx80_word(m, ZX80_E_LINE));
    m->board.cpu.clock +=
        (uint32_t)zx80_cassette_duration((struct bytes){ m->board.tape, m->board.tape_len });
    m->board.cpu.pc = STEP_COMMAND;
}

static void use_number(struct zx80 *m, enum zx80_purpose purpose, uint16_t kept, uint16_t number)
{
    switch (purpose) {
    case FOR_IF:
        accept_code(m, ZX80_THEN);
        if (number == 0) {
            skip_rest(m);
        } else {
            if (!has_failed(m))
                zx80_watch_statement(m, false);
            m->board.cpu.pc = STEP_STATEMENT;
        }
        break;
    case FOR_ELEMENT:
        assign_element(m, number, kept);
        break;
    case FOR_START:
        accept_code(m, ZX80_TO);
        zx80_start_expression(m, FOR_LIMIT, number);
        break;
    case FOR_LIMIT:
        start_loop(m, kept, number);
        break;
    case FOR_DIM:
        accept_code(m, ZX80_CLOSE);
        zx80_make_array(m, zx80_word(m, ZX80_DEST), number);
        break;
    case FOR_ADDRESS:
        accept_code(m, ZX80_COMMA);
        zx80_start_expression(m, FOR_BYTE, number);
        break;
    case FOR_BYTE:
        zx80_set_word(m, ZX80_CH_ADD, m->cursor);
        if (!has_failed(m))
            zx80_poke(m, kept, number);
        m->cursor = zx80_word(m, ZX80_CH_ADD);
        break;
    case FOR_GO_SUB:
        go_sub(m, number);
        break;
    case FOR_RUN:
        spend(m, COST_CLEAR, 1);
        jump(m, number);
        zx80_clear_variables(m);
        break;
    case FOR_LIST:
        zx80_set_word(m, ZX80_E_PPC, number % ZX80_LINE_LIMIT);
        m->board.cpu.pc = STEP_COMMAND;
        break;
    case FOR_SEED:
        zx80_set_word(m, ZX80_SEED, number != 0 ? number : zx80_word(m, ZX80_FRAMES));
        break;
    default: /* FOR_GO_TO */
        jump(m, number);
        break;
    }
}

static void continue_statement(struct zx80 *m, const struct zx80_outcome *outcome)
{
    m->board.cpu.pc = STEP_NEXT_LINE;
    if (outcome->purpose == FOR_PRINT)
        zx80_print_item(m, outcome);
    else if (outcome->purpose == FOR_LET)
        assign(m, outcome);
    else
        use_number(m, outcome->purpose, outcome->kept, outcome->value);
}

/* A number that is left out is 0. */
static void take_number(struct zx80 *m, enum zx80_purpose purpose)
{
    if (current_code(m) == ZX80_NEWLINE)
        use_number(m, purpose, 0, 0);
    else
        zx80_start_expression(m, purpose, 0);
}

static void start_statement(struct zx80 *m)
{
    unsigned keyword = current_code(m);
    m->cursor += keyword != ZX80_NEWLINE;
    zx80_set_word(m, ZX80_RESULT, 0);
    m->board.cpu.pc = STEP_NEXT_LINE;
    switch (keyword) {
    case ZX80_LET:
        spend(m, COST_LET, 1);
        pass_target(m);
        accept_code(m, ZX80_EQUAL);
        zx80_start_expression(m, FOR_LET, 0);
        break;
    case ZX80_IF:
        spend(m, COST_IF, 1);
        zx80_start_expression(m, FOR_IF, 0);
        break;
    case ZX80_FOR:
        spend(m, COST_FOR, 1);
        pass_letter(m);
        accept_code(m, ZX80_EQUAL);
        zx80_start_expression(m, FOR_START, 0);
        break;
    case ZX80_DIM:
        spend(m, COST_DIM, 1);
        pass_letter(m);
        accept_code(m, ZX80_OPEN);
        zx80_start_expression(m, FOR_DIM, 0);
        break;
    case ZX80_POKE:
        spend(m, COST_POKE, 1);
        zx80_start_expression(m, FOR_ADDRESS, 0);
        break;
    case ZX80_GO_TO:
        take_number(m, FOR_GO_TO);
        break;
    case ZX80_GO_SUB:
        take_number(m, FOR_GO_SUB);
        break;
    case ZX80_RUN:
        take_number(m, FOR_RUN);
        break;
    case ZX80_LIST:
        take_number(m, FOR_LIST);
        break;
    case ZX80_RANDOMISE:
        take_number(m, FOR_SEED);
        break;
    case ZX80_PRINT:
        zx80_print_start(m);
        break;
    case ZX80_NEXT:
        run_next(m);
        break;
    case ZX80_RETURN:
        run_return(m);
        break;
    case ZX80_CONTINUE:
        jump(m, zx80_word(m, ZX80_OLDPPC));
        break;
    case ZX80_INPUT:
        run_input(m);
        break;
    case ZX80_REM:
        skip_rest(m);
        break;
    case ZX80_CLS:
        zx80_clear_screen(m);
        break;
    case ZX80_CLEAR:
        spend(m, COST_CLEAR, 1);
        zx80_clear_variables(m);
        break;
    case ZX80_STOP:
        set_report(m, REPORT_STOP);
        break;
    case ZX80_NEW:
        zx80_watch_edit(m);
        m->board.cpu.pc = STEP_POWER_ON;
        break;
    case ZX80_SAVE:
        run_save(m);
        break;
    case ZX80_LOAD:
        zx80_watch_edit(m);
        zx80_load_tape(&m->board, ZX80_RAM);
        m->board.cpu.pc = STEP_COMMAND;
        break;
    case ZX80_NEWLINE:
        break;
    default: /* anything else is passed over */
        spend(m, COST_CODE_SKIPPED, 1);
        m->board.cpu.pc = STEP_STATEMENT;
        break;
    }
}

/* The address of the line that runs next, or 0 if there can be none. */
static unsigned next_address(struct zx80 *m)
{
    unsigned line = zx80_word(m, ZX80_PPC);
    if (zx80_is_in_input(m)) {
        zx80_set_byte(m, ZX80_FLAGX, zx80_byte(m, ZX80_FLAGX) & ~ZX80_FLAGX_INPUT);
        line++;
    }
    if (has_failed(m))
        return 0;
    if (!has_flag(m, ZX80_FLAG_JUMP)) {
        current_code(m); /* the NEWLINE, unless the editor would have refused the line */
        return m->cursor + 1U;
    }
    spend(m, COST_JUMP, 1);
    set_flag(m, ZX80_FLAG_JUMP, false);
    return zx80_is_line_number(line) ? zx80_find_line(m, line).address : 0;
}

static void next_line(struct zx80 *m)
{
    spend(m, COST_LINE, 1);
    zx80_clear_work_space(m);
    unsigned address = next_address(m);
    unsigned line = zx80_line_number(m, address);
    m->board.cpu.pc = STEP_REPORT;
    if (address == 0 || !zx80_is_line_number(line))
        return;
    zx80_set_word(m, ZX80_PPC, line);
    m->cursor = (uint16_t)(address + ZX80_LINE_NUMBER_SIZE);
    if ((m->host_keys & ZX80_KEY_BIT(ZX80_KEY_SPACE)) != 0) /* BREAK */
        return;
    zx80_watch_statement(m, true);
    m->board.cpu.pc = STEP_STATEMENT;
}

void zx80_interpret(struct zx80 *m, uint32_t until)
{
    struct zx80_outcome outcome;
    while (m->board.cpu.clock < until) {
        switch (m->board.cpu.pc) {
        case STEP_STATEMENT:
            start_statement(m);
            break;
        case STEP_OPERAND:
        case STEP_USR_RETURN:
        case STEP_USR_ESCAPE:
            if (!zx80_evaluate(m, until, &outcome))
                return;
            continue_statement(m, &outcome);
            break;
        case STEP_NEXT_LINE:
            next_line(m);
            break;
        default:
            return;
        }
    }
}

void zx80_show_report(struct zx80 *m)
{
    zx80_watch_report(m);
    uint8_t report = zx80_byte(m, ZX80_ERR_NR) + 1;
    uint16_t line = zx80_word(m, ZX80_PPC);
    if (report != 0)
        zx80_set_word(m, ZX80_OLDPPC, line + (report == REPORT_STOP));

    struct zx80_position pos = zx80_load_position(m);
    zx80_complete_screen(m, &pos);
    pos.row = 1;
    pos.column = ZX80_FIRST_COLUMN - 1;
    zx80_put_plain(m, &pos, (uint8_t)(ZX80_0 + report), DEPTH_OF_REPORT);
    zx80_put(m, &pos, ZX80_SLASH, DEPTH_OF_REPORT);
    zx80_put_number(m, &pos, (int16_t)line, DEPTH_OF_REPORTED_LINE);
    zx80_complete_screen(m, &pos);
    zx80_wait_for_key(m, STEP_COMMAND);
}
