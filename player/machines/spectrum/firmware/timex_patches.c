/*
 * Makes the adapted OpenSE a Timex 2068's BASIC. It adds six keywords, moves the stack below the
 * program, and leaves out the faults of Sinclair's that Timex mended:
 *
 *     23734  more variables    25088  routines (blank here)    26710  the program
 *     25087  top of the stack  26688  channels                 65367  RAMTOP
 *
 * A new statement is a syntax, which OpenSE follows as it does its own, and a routine, which takes
 * the numbers that were read and comes to a hook. So SOUND 7,62 stacks 7 and 62, takes them into DE
 * and BC, and stops at WRITE_SOUND.
 *
 * What each keyword does was measured by running it on Timex's ROMs; the results are the table of
 * tests/unit/player/spectrum_timex_test.c.
 */
#include "player/machines/spectrum/firmware/opense.h"

/* Our syntaxes and routines lie over OpenSE's tokenizer, which is off. */
enum {
    ON_ERR_GO_TO = TIMEX_AFTER_USR + 0x10,
    ON_ERR_CONTINUE = ON_ERR_GO_TO + 0x10,
    ON_ERR_RESET = ON_ERR_CONTINUE + 0x10,
    SOUND = ON_ERR_RESET + 0x10,
    SOUND_PAIR = SOUND + 0x10,
    SOUND_AGAIN = SOUND_PAIR + 0x10,
    DELETE_FROM = SOUND_AGAIN + 0x10,
    DELETE_UP_TO = DELETE_FROM + 0x10,
    RESET = DELETE_UP_TO + 0x10,
    RESET_ALL = RESET + 0x10,
    RESET_STREAM = RESET_ALL + 0x10,
    FIND_NO_DEVICE = RESET_STREAM + 0x10,
    STICK = FIND_NO_DEVICE + 0x10,
    TEST_ROOM = STICK + 0x10,
    FIRST_CHANNELS = TEST_ROOM + 0x20,
    HANDLE_ERROR = FIRST_CHANNELS + 0x20,
    CUT_LINES = HANDLE_ERROR + 0x10,

    /* These hold a routine, and then a hook. */
    SET_ERROR_LINE = CUT_LINES + 0x20,
    TAKE_SOUND = SET_ERROR_LINE + 0x10,
    TAKE_LINES = TAKE_SOUND + 0x10,
    TAKE_LAST_LINE = TAKE_LINES + 0x10,
    TAKE_STREAM = TAKE_LAST_LINE + 0x10,
    TAKE_STICK = TAKE_STREAM + 0x10,

    /* These are only hooks. */
    RETRY = TAKE_STICK + 0x10,
    FORGET_ERROR_LINE,
    OTHER_FUNCTION,
};

enum {
    CHANNELS = TIMEX_ROUTINES + TIMEX_ROUTINES_SIZE,
    CHANNELS_SIZE = 22,
    KEYBOARD_STREAM = 0xFD,
    END_CALCULATION = 0x2758,
    TIMEX_END_CALCULATION = 0x2B16,
    ERRLN_LINE = 0x3FFF, /* only so much of any line number counts */
    ERRLN_TAKEN = 0x4000,
    ERRLN_ON = 0x8000,
    FLAGS2_IN_STATEMENT = 0x20, /* as a line is listed; no ROM uses this bit */
    CALL_SIZE = 3,
    TWO_TAKEN = 2 * CALL_SIZE + 2,

    PORT_SOUND_SELECT = 0xF5,
    PORT_SOUND_DATA = 0xF6,
};

#define TAKE_TWO CALL(TAKE_ANY_INTEGER), PUSH(PAIR_BC), CALL(TAKE_ANY_INTEGER), POP(PAIR_DE)
#define CHANNEL(output, input, letter) WORD(output), WORD(input), letter

const struct opense_patch timex_patches[] = {
    /* Code 12 is DELETE, and not to be passed over. */
    PATCH(0x0087, CP(TOKEN_DELETE), RET_Z, NOP),
    PATCH(0x26EF, JP_C(OTHER_FUNCTION)),

    PATCH(ON_ERR_GO_TO, TOKEN_GO_TO, TAKES_LAST_NUMBER, WORD(SET_ERROR_LINE)),
    PATCH(ON_ERR_CONTINUE, TOKEN_CONTINUE, TAKES_NO_MORE, WORD(RETRY)),
    PATCH(ON_ERR_RESET, TOKEN_RESET, TAKES_NO_MORE, WORD(FORGET_ERROR_LINE)),
    PATCH(HANDLE_ERROR, HALT, JP(AFTER_STATEMENT)),
    PATCH(SOUND, TAKES_TWO_NUMBERS, TAKES_OWN, WORD(SOUND_PAIR)),
    PATCH(SOUND_PAIR, CALL(TEST_RUNNING), CALL_NZ(TAKE_SOUND), RST(THIS_CHARACTER), CP(';'),
          JP_Z(SOUND_AGAIN), CALL(END_SYNTAX_CHECK), RET),
    PATCH(SOUND_AGAIN, RST(NEXT_CHARACTER), LD_HL(SOUND), JP(FOLLOW_SYNTAX)),
    PATCH(DELETE_FROM, TAKES_NUMBER, ',', TAKES_NUMBER_OR_NONE, WORD(TAKE_LINES)),
    PATCH(DELETE_UP_TO, ',', TAKES_NUMBER_OR_NONE, WORD(TAKE_LAST_LINE)),
    PATCH(RESET, TAKES_NO_MORE, WORD(DO_NOTHING)),
    PATCH(RESET_ALL, '*', TAKES_NO_MORE, WORD(DO_NOTHING)),
    PATCH(RESET_STREAM, '#', TAKES_LAST_NUMBER, WORD(TAKE_STREAM)),
    PATCH(STICK, CALL(TAKE_PAIR), CALL_NZ(TAKE_STICK), JP(AFTER_NUMBER)),

    PATCH(SET_ERROR_LINE, CALL(TAKE_ANY_INTEGER)),
    PATCH(TAKE_SOUND, TAKE_TWO),
    PATCH(TAKE_LINES, TAKE_TWO),
    PATCH(TAKE_LAST_LINE, CALL(TAKE_ANY_INTEGER), PUSH(PAIR_BC), POP(PAIR_DE), LD_BC(1),
          JP(TAKE_LINES + TWO_TAKEN)),
    PATCH(TAKE_STREAM, CALL(TAKE_BYTE)),
    PATCH(TAKE_STICK, CALL(TAKE_COORDINATES)),
    /* HL is the first line to keep, and the first to go is on the stack. None to go is an error. */
    PATCH(CUT_LINES, CALL(FIND_LINE), EX_SP_HL, CALL(FIND_LINE), POP(PAIR_DE), AND_A, SBC_HL_DE,
          JP_NC(NONSENSE), ADD_HL_DE, EX_DE_HL, JP(RECLAIM)),

    /* CAT, FORMAT, MOVE and ERASE take a string, a comma and anything, and then find no device. */
    PATCH(MOVE_SYNTAX, TAKES_STRING, ',', TAKES_OWN, WORD(FIND_NO_DEVICE)),
    PATCH(CAT_OFFSET, MOVE_SYNTAX - CAT_OFFSET, MOVE_SYNTAX - (CAT_OFFSET + 1),
          MOVE_SYNTAX - (CAT_OFFSET + 2), MOVE_SYNTAX - (CAT_OFFSET + 3)),
    PATCH(FIND_NO_DEVICE, CALL(TEST_RUNNING), JP_Z(SKIP_LINE), RST(ROM_ERROR), REPORT_DEVICE - 1),
    /* Nor does OPEN # with another name. CLOSE # of a stream that is not open does nothing. */
    PATCH(0x1766, REPORT_DEVICE - 1),
    PATCH(0x18AF, RET),

    /* INPUT reads the keyboard, whatever stream 1 is opened to. */
    PATCH(0x2091, LD_A(KEYBOARD_STREAM)),

    /* Every quotient is rounded, so 1/2 is .5. */
    PATCH(0x3200, 0x31DB - 0x3201 + 0x100),

    /* Memory is full at RAMTOP, not at the stack. */
    PATCH(0x1F12, JP(TEST_ROOM)),
    PATCH(TEST_ROOM, PUSH(PAIR_DE), LD_DE_AT(SYS_RAMTOP), SBC_HL_DE, POP(PAIR_DE), RET_C,
          JP(OUT_OF_MEMORY)),

    /* The channels follow the routines in RAM, and hold Timex's addresses. */
    PATCH(0x1242, LD_BC(CHANNELS_SIZE), LD_DE(FIRST_CHANNELS), LD_HL(CHANNELS)),
    PATCH(FIRST_CHANNELS, CHANNEL(TIMEX_PRINT, TIMEX_KEY_INPUT, 'K'),
          CHANNEL(TIMEX_PRINT, TIMEX_NO_INPUT, 'S'), CHANNEL(TIMEX_EDIT, TIMEX_NO_INPUT, 'R'),
          CHANNEL(TIMEX_PRINT, TIMEX_NO_INPUT, 'P'), 0x80, 0),
    PATCH(0x15FB, CALL(TIMEX_USE_CHANNEL)),
    PATCH(0x0A88, WORD(TIMEX_PRINT)),
    PATCH(0x0D9D, WORD(TIMEX_PRINT)),
    PATCH(0x0DC8, WORD(TIMEX_PRINT)),
    PATCH(0x0DA5, WORD(TIMEX_KEY_INPUT)),
    PATCH(0x1111, WORD(TIMEX_KEY_INPUT)),

    PATCH(0x3496, LD_HL(TIMEX_AFTER_USR)),
    { 0 },
};

bool timex_does_without(uint16_t address)
{
    static const uint16_t addresses[] = {
        0x0A41,           /* CHR$ 9 moves */
        0x1F3A,           /* an earlier key does not end PAUSE */
        0x2568,           /* SCREEN$ is stacked once */
        SCREEN_NOT_FOUND, /* likewise */
        0x2E25,           /* "a"+STR$ .5 is right */
    };
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        if (addresses[i] == address)
            return true;
    }
    return false;
}

static void end_routine(struct spectrum_board *board)
{
    board->cpu.pc = spectrum_pop(board);
}

static void fail(struct spectrum_board *board, unsigned report)
{
    spectrum_poke_word(board, SYS_X_PTR, spectrum_word(board, SYS_CH_ADD));
    board->cpu.hl = report - 1;
    board->cpu.pc = RAISE_ERROR;
}

/* The character that BASIC has come to. */
static uint8_t character_at_hand(const struct spectrum_board *board)
{
    return board->memory[spectrum_word(board, SYS_CH_ADD)];
}

static void follow_syntax(struct spectrum_board *board, uint16_t syntax)
{
    board->cpu.hl = syntax;
    board->cpu.pc = FOLLOW_SYNTAX;
}

/* A statement starts with the code in C, which is none of Sinclair's keywords. */
static void start_statement(struct spectrum_board *board)
{
    static const struct {
        uint8_t keyword, next; /* 0 for any */
        uint16_t syntax;
    } statements[] = {
        { TOKEN_ON_ERR, TOKEN_CONTINUE, ON_ERR_CONTINUE },
        { TOKEN_ON_ERR, TOKEN_RESET, ON_ERR_RESET },
        { TOKEN_ON_ERR, 0, ON_ERR_GO_TO },
        { TOKEN_SOUND, 0, SOUND },
        { TOKEN_DELETE, ',', DELETE_UP_TO },
        { TOKEN_DELETE, 0, DELETE_FROM },
        { TOKEN_RESET, '*', RESET_ALL },
        { TOKEN_RESET, '#', RESET_STREAM },
        { TOKEN_RESET, 0, RESET },
    };
    spectrum_pop(board);
    board->cpu.pc = NONSENSE;
    for (size_t i = 0; i < COUNT_OF(statements) && board->cpu.pc == NONSENSE; i++) {
        if (statements[i].keyword == (board->cpu.bc & 0xFF) &&
            (statements[i].next == 0 || statements[i].next == character_at_hand(board)))
            follow_syntax(board, statements[i].syntax);
    }
}

/* Likewise a value starts with a character that starts none of Sinclair's. */
static void start_function(struct spectrum_board *board)
{
    struct z80 *cpu = &board->cpu;
    if (character_at_hand(board) != TOKEN_FREE) {
        cpu->pc = character_at_hand(board) == TOKEN_STICK ? STICK : NONSENSE;
        return;
    }
    cpu->bc = spectrum_word(board, SYS_RAMTOP) - spectrum_word(board, SYS_STKEND);
    spectrum_push(board, AFTER_NUMBER);
    cpu->pc = board->memory[SYS_FLAGS] & FLAGS_RUNNING ? STACK_INTEGER : DO_NOTHING;
}

/* The sound chip and the sticks */

static void select_register(struct spectrum_board *board, uint8_t number)
{
    timex_out(board, PORT_SOUND_SELECT, number, board->cpu.clock);
}

static void write_register(struct spectrum_board *board, uint8_t number, uint8_t value)
{
    select_register(board, number);
    timex_out(board, PORT_SOUND_DATA, value, board->cpu.clock);
}

/* Only the low bytes count, and there may be one register too many. */
static void write_sound(struct spectrum_board *board)
{
    uint8_t number = board->cpu.bc & 0xFF;
    if (number > AY_REGISTER_COUNT) {
        fail(board, REPORT_NONSENSE);
        return;
    }
    write_register(board, number, board->cpu.de & 0xFF);
    end_routine(board);
}

/* STICK (C,B) is the directions of stick B if C is 1, and its button if C is 2. All four are none.
 */
static void read_stick(struct spectrum_board *board)
{
    enum {
        DIRECTIONS = 0x0F,
        BUTTON_SHIFT = 7
    };
    unsigned part = board->cpu.bc & 0xFF, stick = board->cpu.bc >> 8;
    if (part < 1 || part > 2 || stick < 1 || stick > 2) {
        fail(board, REPORT_ARGUMENT);
        return;
    }
    select_register(board, AY_PORT_A);
    uint8_t held = ~spectrum_in(board, stick << 8 | PORT_SOUND_DATA, board->cpu.clock);
    unsigned directions = (held & DIRECTIONS) == DIRECTIONS ? 0 : held & DIRECTIONS;
    board->cpu.a = part == 1 ? directions : held >> BUTTON_SHIFT;
    board->cpu.pc = STACK_BYTE;
}

/* ON ERR */

static void change_error_line(struct spectrum_board *board, uint16_t kept, uint16_t added)
{
    spectrum_poke_word(board, SYS_ERRLN, (spectrum_word(board, SYS_ERRLN) & kept) | added);
}

/* Unlike GO TO, this finds no later line if the one named is missing, and gives report N. */
static void jump(struct spectrum_board *board, uint16_t line, uint8_t statement)
{
    spectrum_poke_word(board, SYS_NEWPPC, line);
    board->memory[SYS_NSPPC] = statement;
}

static void set_error_line(struct spectrum_board *board)
{
    change_error_line(board, 0, ERRLN_ON | (board->cpu.bc & ERRLN_LINE));
    end_routine(board);
}

static void forget_error_line(struct spectrum_board *board)
{
    change_error_line(board, ERRLN_LINE, 0);
    end_routine(board);
}

static void retry(struct spectrum_board *board)
{
    if (spectrum_word(board, SYS_ERRLN) & ERRLN_ON) {
        change_error_line(board, ERRLN_ON | ERRLN_LINE, 0);
        jump(board, spectrum_word(board, SYS_ERRC), board->memory[SYS_ERRS]);
    }
    end_routine(board);
}

bool timex_take_error(struct spectrum_board *board)
{
    uint16_t handler = spectrum_word(board, SYS_ERRLN);
    uint8_t report = board->memory[SYS_ERR_NR] + 1;
    if (report == REPORT_OK || !(handler & ERRLN_ON)) {
        write_register(board, AY_MIXER, UINT8_MAX); /* every report ends the sound */
        return false;
    }
    change_error_line(board, UINT16_MAX, ERRLN_TAKEN);
    spectrum_poke_word(board, SYS_ERRC, spectrum_word(board, SYS_PPC));
    board->memory[SYS_ERRS] = board->memory[SYS_SUBPPC];
    board->memory[SYS_ERRT] = report;
    board->memory[SYS_ERR_NR] = UINT8_MAX;
    jump(board, handler & ERRLN_LINE, 1);
    spectrum_push(board, board->cpu.pc);
    board->cpu.pc = HANDLE_ERROR;
    return true;
}

/* SPACE is down. While an error is being handled, that is no BREAK. */
static void ignore_break(struct spectrum_board *board)
{
    if (spectrum_word(board, SYS_ERRLN) & ERRLN_TAKEN) {
        board->cpu.f |= Z80_C;
        end_routine(board);
    }
}

/* DELETE and RESET */

/* From line BC to line DE, which is 0 if the statement ends at its comma. */
static void delete_lines(struct spectrum_board *board)
{
    struct z80 *cpu = &board->cpu;
    uint16_t last = spectrum_word(board, SYS_CH_ADD) - 1;
    while (last > 0 && board->memory[last] == ' ')
        last--;
    if (cpu->de == 0 && board->memory[last] == ',')
        cpu->de = LAST_LINE;
    spectrum_push(board, cpu->bc & ERRLN_LINE);
    cpu->hl = (cpu->de & ERRLN_LINE) + 1;
    cpu->pc = CUT_LINES;
}

/* With no device to reset, it only checks that stream A is open. It allows one too many. */
static void reset_stream(struct spectrum_board *board)
{
    enum {
        STREAM_COUNT = 16,
        HIDDEN_STREAMS = 3
    };
    unsigned stream = board->cpu.a;
    if (stream > STREAM_COUNT ||
        spectrum_word(board, SYS_STRMS + 2 * (HIDDEN_STREAMS + stream)) == 0)
        fail(board, REPORT_STREAM);
    else
        end_routine(board);
}

/* Printing. Four of the new keywords are spelled out only where a statement may start. */

static void set_flag(struct spectrum_board *board, uint16_t variable, uint8_t flag, bool is_set)
{
    board->memory[variable] = (board->memory[variable] & ~flag) | (is_set ? flag : 0);
}

static void start_print(struct spectrum_board *board)
{
    set_flag(board, SYS_FLAGS, FLAGS_TIMEX_LITERAL, true);
}

static void start_listed_line(struct spectrum_board *board)
{
    set_flag(board, SYS_FLAGS2, FLAGS2_IN_QUOTES | FLAGS2_IN_STATEMENT, false);
}

/* A is the next code of a line, or of the answer to INPUT. */
static void list_code(struct spectrum_board *board)
{
    uint8_t code = board->cpu.a, state = board->memory[SYS_FLAGS2];
    set_flag(board, SYS_FLAGS, FLAGS_TIMEX_LITERAL,
             state & FLAGS2_IN_STATEMENT || board->memory[SYS_FLAGX] & FLAGX_INPUT);
    if (code == '"')
        board->memory[SYS_FLAGS2] ^= FLAGS2_IN_QUOTES;
    if (code == TOKEN_THEN || (code == ':' && !(state & FLAGS2_IN_QUOTES)))
        set_flag(board, SYS_FLAGS2, FLAGS2_IN_STATEMENT, false);
    else if (code == TOKEN_DELETE || (code > ' ' && !is_digit(code) && code != TOKEN_ON_ERR))
        set_flag(board, SYS_FLAGS2, FLAGS2_IN_STATEMENT, true);
}

/* The stack */

/* CLEAR and NEW start it afresh at HL. */
static void place_stack(struct spectrum_board *board)
{
    board->cpu.hl = spectrum_word(board, SYS_MSTBOT) - 1;
}

static void start_basic(struct spectrum_board *board)
{
    enum {
        DEVICE_TABLE = 0x5EEA,
        RASP = 64
    };
    spectrum_poke_word(board, SYS_MSTBOT, TIMEX_ROUTINES);
    spectrum_poke_word(board, SYS_SYSCON, DEVICE_TABLE);
    board->memory[SYS_RASP] = RASP;
    write_register(board, AY_PORT_A, UINT8_MAX);
    place_stack(board);
}

/* GO SUB has stored where to return to. */
static void limit_subroutines(struct spectrum_board *board)
{
    enum {
        DEEPEST = 4 + 77 * 3
    };
    uint16_t depth = spectrum_word(board, SYS_MSTBOT) - spectrum_word(board, SYS_ERR_SP);
    if (depth > DEEPEST)
        board->cpu.pc = OUT_OF_MEMORY;
}

/* BASIC keeps its place in H'L', and machine code that uses the pair restores it by number. */
static void start_usr(struct spectrum_board *board)
{
    board->cpu.hl_alt = TIMEX_END_CALCULATION;
}

bool timex_end_usr(struct spectrum_board *board)
{
    bool is_kept = board->cpu.hl_alt == TIMEX_END_CALCULATION;
    board->cpu.hl_alt = END_CALCULATION;
    board->cpu.pc = STACK_INTEGER;
    return is_kept;
}

/* clang-format off */
const struct opense_hook timex_hooks[] = {
    { 0x0BB6, start_statement },
    { OTHER_FUNCTION, start_function },
    { TAKE_SOUND + TWO_TAKEN, write_sound },
    { TAKE_STICK + CALL_SIZE, read_stick },
    { SET_ERROR_LINE + CALL_SIZE, set_error_line },
    { FORGET_ERROR_LINE, forget_error_line },
    { RETRY, retry },
    { 0x1F5A, ignore_break },
    { TAKE_LINES + TWO_TAKEN, delete_lines },
    { TAKE_STREAM + CALL_SIZE, reset_stream },
    { 0x1FCF, start_print },
    { 0x1883, start_listed_line },
    { 0x18A3, list_code },
    { 0x1EE2, place_stack },
    { 0x1225, start_basic },
    { 0x1F02, limit_subroutines },
    { 0x3499, start_usr },
};
/* clang-format on */
