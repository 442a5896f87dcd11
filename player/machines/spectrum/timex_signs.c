/*
 * The two machines have one tape format, so only the program can tell them apart. These are sure:
 *
 *     10 SOUND 7,62             a keyword of the 2068, in a line that an editor would make
 *     10 RANDOMIZE USR 26715    code in a REM, where the REM lies on a 2068
 *     10 RANDOMIZE USR 2361     a routine of its ROM
 *
 * So are these, in machine code that never calls a common routine of the Spectrum's:
 *
 *     CD 30 12                  three such CALLs of the 2068's routines
 *     D3 F5 ... D3 F6           the ports of its sound chip and joysticks
 *
 * Fewer CALLs may be a picture's bytes by chance, and code that pages memory may only be finding
 * out which machine it has. Those are hints, which count if the program then fails on a Spectrum.
 */
#include "player/machines/spectrum/timex_signs.h"

#include <string.h>

#include "common/spectrum/number.h"

enum {
    SPECTRUM_PROGRAM = 23755,
    TIMEX_PROGRAM = 26710,
    FIRST_REM_TEXT = 5, /* from the start of the program */
    SURE_CALLS = 3,

    /* Z80 instructions. */
    CALL = 0xCD,
    OUT_PAGING = 0xF4D3,
    OUT_CONTROL = 0xFFD3,
    OUT_REGISTER = 0xF5D3,
    OUT_SOUND = 0xF6D3,
    IN_SOUND = 0xF6DB,
};

struct sign_search {
    struct spectrum_board *board; /* it only holds each program, where a 2068 would */
    struct buf bytes; /* all that may be machine code: blocks, and the numbers of DATA */
    bool is_sure;
    bool names_own_rem, names_spectrums_rem;
    bool loads_program;
};

static bool is_statement_keyword(uint8_t code)
{
    return code >= TOKEN_DEF_FN || code == TOKEN_DELETE || code == TOKEN_ON_ERR ||
           code == TOKEN_SOUND || code == TOKEN_RESET;
}

/* Machine code may hold any bytes, but seldom has a keyword first and no stray control code. */
static bool is_basic(const struct spectrum_board *board, const struct spectrum_statement *statement)
{
    uint8_t keyword = board->memory[statement->start];
    if (statement->start == statement->end || keyword == TOKEN_REM)
        return true;
    bool in_string = false;
    for (unsigned at = statement->start + 1; at < statement->end; at++) {
        uint8_t code = board->memory[at];
        in_string ^= code == '"';
        unsigned hidden = spectrum_hidden_after(code, in_string);
        if (!in_string && hidden == 0 && (code < ' ' || (code > TOKEN_RESET && code < TOKEN_RND)))
            return false;
        at += hidden;
    }
    return statement->is_intact && !in_string && is_statement_keyword(keyword);
}

/* Whether the address is in a REM that holds more than text. */
static bool is_code_in_rem(const struct spectrum_board *board, unsigned address)
{
    for (struct spectrum_statement walk = { 0 }; spectrum_next_statement(board, &walk);) {
        if (address > walk.start && address < walk.end && board->memory[walk.start] == TOKEN_REM)
            return !spectrum_is_text(board, address, walk.end);
    }
    return false;
}

static void read_number(struct sign_search *search, double value, bool is_called)
{
    const struct spectrum_board *board = search->board;
    if (!(value >= 0 && value <= UINT16_MAX)) /* VAL "nan" is no number */
        return;
    unsigned number = (unsigned)value;
    bool starts_with_rem = board->memory[TIMEX_PROGRAM + FIRST_REM_TEXT - 1] == TOKEN_REM;
    if (number <= UINT8_MAX)
        buf_add_byte(&search->bytes, number);
    search->is_sure |= is_called && spectrum_is_common_routine(number, true);
    search->names_own_rem |= (starts_with_rem && number == TIMEX_PROGRAM + FIRST_REM_TEXT) ||
                             (is_called && is_code_in_rem(board, number));
    search->names_spectrums_rem |=
        number == SPECTRUM_PROGRAM + FIRST_REM_TEXT ||
        (is_called && is_code_in_rem(board, number + TIMEX_PROGRAM - SPECTRUM_PROGRAM));
}

static void read_statement(struct sign_search *search, const struct spectrum_statement *statement)
{
    const struct spectrum_board *board = search->board;
    uint8_t keyword = board->memory[statement->start];
    bool in_string = false, after_usr = false;
    bool loads_program = keyword == TOKEN_LOAD || keyword == TOKEN_MERGE;
    search->is_sure |= timex_has_statement_at(board, statement->start);
    for (unsigned at = statement->start; at < statement->end && keyword != TOKEN_REM; at++) {
        const uint8_t *code = board->memory + at;
        in_string ^= *code == '"';
        if (!in_string) {
            search->is_sure |= timex_has_function_at(board, at);
            loads_program &= *code != TOKEN_CODE && *code != TOKEN_DATA && *code != TOKEN_SCREEN;
            if (*code == SPECTRUM_NUMBER)
                read_number(search, spectrum_number(code + 1),
                            after_usr && at + 1 + SPECTRUM_NUMBER_SIZE == statement->end);
            else if (*code == TOKEN_VAL && code[1] == '"')
                read_number(search, strtod((const char *)code + 2, NULL), after_usr);
            after_usr = *code == TOKEN_USR || (after_usr && (is_digit(*code) || *code == ' '));
        }
        at += spectrum_hidden_after(*code, in_string);
    }
    search->loads_program |= loads_program;
}

static void read_program(struct sign_search *search, struct bytes program)
{
    struct spectrum_board *board = search->board;
    size_t size = MIN(program.len, UINT16_MAX - TIMEX_PROGRAM - SPECTRUM_NUMBER_SIZE - 1U);
    memcpy(board->memory + TIMEX_PROGRAM, program.data, size);
    put_le16(board->memory + SYS_PROG, TIMEX_PROGRAM);
    put_le16(board->memory + SYS_VARS, TIMEX_PROGRAM + size);
    search->loads_program = false;
    bool is_line_basic = true;
    for (struct spectrum_statement walk = { 0 }; spectrum_next_statement(board, &walk);) {
        is_line_basic = (is_line_basic || walk.number == 1) && is_basic(board, &walk);
        if (is_line_basic)
            read_statement(search, &walk);
    }
}

/* Whether the two instructions are close together, the first at this place. */
static bool has_pair(struct bytes code, size_t at, uint16_t first, uint16_t second)
{
    enum {
        NEAR = 14
    };
    if (get_le16(code.data + at) != first)
        return false;
    for (size_t i = at - MIN(at, NEAR); i + 1 < MIN(at + NEAR, code.len); i++) {
        if (get_le16(code.data + i) == second)
            return true;
    }
    return false;
}

static enum timex_evidence read_code(struct bytes code)
{
    unsigned calls = 0;
    bool pages = false, has_sound_chip = false;
    for (size_t i = 0; i + 2 < code.len; i++) {
        uint16_t operand = get_le16(code.data + i + 1);
        if (code.data[i] == CALL && spectrum_is_common_routine(operand, false))
            return TIMEX_NO_SIGN;
        calls += code.data[i] == CALL && spectrum_is_common_routine(operand, true);
        pages |= has_pair(code, i, OUT_PAGING, OUT_CONTROL);
        has_sound_chip |=
            has_pair(code, i, OUT_REGISTER, OUT_SOUND) || has_pair(code, i, OUT_REGISTER, IN_SOUND);
    }
    if (calls >= SURE_CALLS || has_sound_chip)
        return TIMEX_SURE;
    return calls > 0 || pages ? TIMEX_HINT : TIMEX_NO_SIGN;
}

/* A later program counts only if the one before loads it, since a tape may have both versions. */
enum timex_evidence timex_read_signs(const struct tape *tape)
{
    struct sign_search search = { memory_alloc(sizeof *search.board), .loads_program = true };
    struct tape_header header = { .type = TAPE_CODE };
    for (size_t i = 0; i < tape->blocks.count; i++) {
        struct bytes block = tape->blocks.items[i].data;
        if (block.len < 2 || tape_header_read(block, &header))
            continue;
        if (header.type == TAPE_PROGRAM && !search.loads_program)
            break;
        if (header.type == TAPE_PROGRAM)
            read_program(&search,
                         (struct bytes){ block.data + 1, MIN(block.len - 2, header.param2) });
        buf_add(&search.bytes, block.data, block.len);
        header.type = TAPE_CODE;
    }
    bool is_sure = search.is_sure || (search.names_own_rem && !search.names_spectrums_rem);
    enum timex_evidence in_code = read_code(buf_bytes(&search.bytes));
    buf_free(&search.bytes);
    free(search.board);
    return is_sure ? TIMEX_SURE : MAX(in_code, search.names_own_rem ? TIMEX_HINT : TIMEX_NO_SIGN);
}

bool timex_shows_in_play(struct spectrum *zx)
{
    enum {
        TRIAL_FRAMES = 60 * 50
    };
    static const char answers[] = "1\r \ry\r0\rn\rs\r2\r";
    size_t typed = 0;
    for (unsigned frame = 0; frame < TRIAL_FRAMES && !activity_is_over(zx->watch.activity);
         frame++) {
        if (!spectrum_typist_is_busy(zx))
            spectrum_typist_start(zx, answers[typed++ % strlen(answers)]);
        machine_step(&zx->board.machine, NULL);
    }
    return zx->watch.activity == ACTIVITY_BEYOND && zx->other.wants_timex;
}
