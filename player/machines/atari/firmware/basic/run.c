/* Runs steps for the CPU, goes from statement to statement, and evaluates their arguments. */
#include "player/machines/atari/firmware/basic/interpreter.h"

#define TRAP_OPCODE 0x12

/* A loop of steps that needs nothing from the CPU still lets the machine run on. */
#define STEPS_AT_ONCE 64

static void do_nothing(struct interpreter *in)
{
    (void)in;
}

static void assign(struct interpreter *in)
{
    if (!is_at_end(in))
        xl_read_arguments(in, "x", assign);
}

static void use_degrees(struct interpreter *in)
{
    set_byte(in, RADFLG, DEGREES);
}

static void use_radians(struct interpreter *in)
{
    set_byte(in, RADFLG, 0);
}

static void refuse_line(struct interpreter *in)
{
    raise_error(in, ERROR_BAD_LINE);
}

/* A step, and the arguments that it wants first. LET and DIM do their work as operators. */
static const struct {
    const char *signature;
    basic_step *step;
} statements[STMT_COUNT] = {
    [STMT_BYE] = { "", xl_bye },
    [STMT_CLOAD] = { "", xl_cload },
    [STMT_CLOSE] = { "c", xl_close },
    [STMT_CLR] = { "", xl_clr },
    [STMT_COLOR] = { "w", xl_color },
    [STMT_COM] = { "", assign },
    [STMT_CONT] = { "", xl_cont },
    [STMT_CSAVE] = { "", xl_csave },
    [STMT_DATA] = { "", do_nothing },
    [STMT_DEG] = { "", use_degrees },
    [STMT_DIM] = { "", assign },
    [STMT_DOS] = { "", xl_dos },
    [STMT_DRAWTO] = { "hb", xl_drawto },
    [STMT_END] = { "", xl_end },
    [STMT_ENTER] = { "x", xl_enter },
    [STMT_ERROR] = { "", refuse_line },
    [STMT_FOR] = { "x", xl_for },
    [STMT_GET] = { "cv", xl_get },
    [STMT_GOSUB] = { "", xl_gosub },
    [STMT_GOTO] = { "l", xl_goto },
    [STMT_GO_TO] = { "l", xl_goto },
    [STMT_GRAPHICS] = { "w", xl_graphics },
    [STMT_IF] = { "x", xl_if },
    [STMT_IMPLIED_LET] = { "x", do_nothing },
    [STMT_INPUT] = { "", xl_input },
    [STMT_LET] = { "x", do_nothing },
    [STMT_LIST] = { "x", xl_list },
    [STMT_LOAD] = { "x", xl_load },
    [STMT_LOCATE] = { "hbv", xl_locate },
    [STMT_LPRINT] = { "", xl_lprint },
    [STMT_NEW] = { "", xl_new },
    [STMT_NEXT] = { "", xl_next },
    [STMT_NOTE] = { "cvv", xl_note },
    [STMT_ON] = { "b", xl_on },
    [STMT_OPEN] = { "cwwx", xl_open },
    [STMT_PLOT] = { "hb", xl_plot },
    [STMT_POINT] = { "cww", xl_point },
    [STMT_POKE] = { "wb", xl_poke },
    [STMT_POP] = { "", xl_pop_frame },
    [STMT_POSITION] = { "hb", xl_position },
    [STMT_PRINT] = { "", xl_print },
    [STMT_PUT] = { "cw", xl_put },
    [STMT_QUESTION_MARK] = { "", xl_print },
    [STMT_RAD] = { "", use_radians },
    [STMT_READ] = { "", xl_read },
    [STMT_REM] = { "", do_nothing },
    [STMT_RESTORE] = { "", xl_restore },
    [STMT_RETURN] = { "", xl_return },
    [STMT_RUN] = { "x", xl_run },
    [STMT_SAVE] = { "x", xl_save },
    [STMT_SETCOLOR] = { "4ww", xl_setcolor },
    [STMT_SOUND] = { "3www", xl_sound },
    [STMT_STATUS] = { "cv", xl_status },
    [STMT_STOP] = { "", xl_stop },
    [STMT_TRAP] = { "w", xl_trap },
    [STMT_XIO] = { "wcwwx", xl_xio },
};

static void start_argument(struct interpreter *in)
{
    if (*in->signature == '\0' || is_at_end(in)) {
        in->next = in->after_arguments;
        return;
    }
    if (*in->signature == 'v') {
        struct basic_operand variable = xl_variable(in, peek_token(in));

        in->at += 2;
        xl_take_argument(in, variable);
        return;
    }
    in->at += peek_token(in) == ITEM_HASH;
    in->operand_count = in->operator_count = 0;
    in->target_bracket = 0;
    in->has_stray_commas = false;
    in->next = xl_evaluate;
}

void xl_read_arguments(struct interpreter *in, const char *signature, basic_step *then)
{
    in->signature = signature;
    in->after_arguments = then;
    in->argument_count = 0;
    start_argument(in);
}

static void check_range(struct interpreter *in, unsigned value, unsigned highest)
{
    if (value > highest)
        raise_error(in, value > ATARI_LAST_LINE ? ERROR_LINE_NUMBER : ERROR_VALUE);
}

static uint16_t round_argument(struct interpreter *in, char kind, struct bcd number)
{
    uint16_t word = bcd_to_word(&in->meter, number);

    if (kind == 'l')
        check_range(in, word, ATARI_LAST_LINE);
    else if (kind == 'b' || is_digit(kind))
        check_range(in, word, kind == 'b' ? UINT8_MAX : (unsigned)(kind - '0'));
    else if (kind == 'h' && !has_failed(in))
        set_word(in, COLCRS, word);
    else if (kind == 'c' && (uint8_t)word == 0)
        raise_error(in, ERROR_CHANNEL);
    else if (kind == 'c')
        xl_select_channel(in, word);
    return word;
}

void xl_take_argument(struct interpreter *in, struct basic_operand operand)
{
    char kind = *in->signature++;

    if (kind != 'x' && kind != 'v')
        operand.word = round_argument(in, kind, operand.number);
    in->arguments[in->argument_count++] = operand;
    start_argument(in);
}

static void run_statement(struct interpreter *in)
{
    unsigned token = peek_token(in);

    in->token_offset = (uint8_t)in->at++;
    if (token >= STMT_COUNT) {
        run_routine(in, BASIC_FOREIGN_TOKEN, NULL);
        return;
    }
    charge(in, atari_statement_cycles[token]);
    xl_read_arguments(in, statements[token].signature, statements[token].step);
}

void xl_enter_line(struct interpreter *in, uint16_t address)
{
    set_word(in, STMCUR, address);
    set_byte(in, LLNGTH, byte_at(in, address + 2));
    set_byte(in, NXTSTD, ATARI_LINE_HEADER);
}

/* To run into the direct line is to end the program. */
static void leave_line(struct interpreter *in)
{
    uint16_t next = (uint16_t)(word_at(in, STMCUR) + byte_at(in, LLNGTH));

    if (current_line(in) > ATARI_LAST_LINE) {
        in->next = xl_ready;
        return;
    }
    charge(in, COST_LEAVE_LINE);
    xl_enter_line(in, next);
    if (current_line(in) > ATARI_LAST_LINE)
        in->next = xl_end;
}

void xl_next_statement(struct interpreter *in)
{
    if (byte_at(in, BRKKEY) == 0) {
        set_byte(in, BRKKEY, UINT8_MAX);
        in->next = xl_stop;
        return;
    }
    in->at = byte_at(in, NXTSTD);
    if (in->at >= byte_at(in, LLNGTH)) {
        leave_line(in);
        return;
    }
    set_byte(in, NXTSTD, peek_token(in));
    in->at++;
    run_routine(in, BASIC_START_STATEMENT, run_statement);
}

static void stay_stuck(struct interpreter *in)
{
    in->meter.cycles = UINT16_MAX;
    run_routine(in, BASIC_RESUME, stay_stuck);
}

static void run_step(struct interpreter *in)
{
    basic_step *step = in->next;

    in->next = xl_next_statement;
    step(in);
    while (has_failed(in)) {
        unsigned error = in->meter.error;

        in->meter.error = 0;
        in->routine = 0;
        in->next = xl_next_statement;
        if (error == ERROR_ENDLESS)
            stay_stuck(in);
        else
            xl_report_error(in, error);
    }
}

bool interpreter_arrive(struct interpreter *in, struct atari *atari)
{
    struct m6502 *cpu = &atari->cpu;

    if (cpu->pc < BASIC_COLD_START || cpu->pc >= ROM_START || cpu->memory[cpu->pc] != TRAP_OPCODE)
        return false;
    if (cpu->pc == BASIC_COLD_START)
        in->next = xl_start;
    else if (cpu->pc == BASIC_WARM_START)
        in->next = xl_warm_start;
    else if (in->next == NULL)
        return false;

    in->atari = atari;
    in->ram = cpu->memory;
    in->routine = 0;
    for (unsigned i = 0; i < STEPS_AT_ONCE && in->routine == 0; i++)
        run_step(in);
    cpu->jammed = false;
    m6502_jump(cpu, in->routine != 0 ? in->routine : BASIC_RESUME);
    atari->busy = (struct busy_cpu){ in->meter.cycles, cpu->pc };
    in->meter.cycles = 0;
    in->atari = NULL;
    in->ram = NULL;
    return true;
}
