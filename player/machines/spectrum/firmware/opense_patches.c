/*
 * Makes OpenSE 3.2.1 run a program as Sinclair's ROM would, faults included, since a listing that
 * works only here would fail on its readers' machines. docs/spectrum.md lists what still differs.
 *
 * A patch replaces a few bytes in the machine's copy of the ROM. Where that is not enough, a hook
 * stops the CPU and runs a C function. For example, PLOT -9,9 is an error on OpenSE, and on
 * Sinclair's ROM plots at 9,9; so a patch has PLOT call the routine that drops the signs.
 *
 * A new patch must keep the time, and the fetches, of what it replaces: stored scripts count
 * frames, and games take their random numbers from register R.
 *
 * tests/unit/player/spectrum_opense_test.c fails unless each of them is shown to be needed.
 */
#include <math.h>
#include <string.h>

#include "common/spectrum/number.h"
#include "player/machines/spectrum/firmware/opense.h"

enum {
    REPEAT_DELAY = 35,
    REPEAT_PERIOD = 5,
    PRINTER_CHANNEL = 16, /* its offset, as a stream holds it */
    CAPITALS_CURSOR = 0x1F,
    FIRST_COLUMN = 33, /* columns count down */
};

/* The calculator's own instructions, which follow RST 28h. */
enum {
    MULTIPLY = 0x04,
    DIVIDE = 0x05,
    ABS = 0x2A,
    END = 0x38,
    PUSH_HALF = 0xA2,
    STORE_0 = 0xC0,
};

const struct opense_patch opense_patches[] = {
    /* CHR$ 9 does not move. */
    PATCH(0x0A41, CALL(DRAW_CHARACTER)),
    /* Bit 3 of FLAGS does not turn graphics and keywords into characters of the font. */
    PATCH(0x0AD9, CALL(DRAW_ANY_CODE)),
    /* CLS does not forget whether a keyword needs a space before it. */
    PATCH(0x0D6B, CALL(CLEAR_ALL)),
    /* STR$ puts an end to a PRINT's temporary colours. */
    PATCH(0x360B, NOP, NOP, NOP),
    /* LIST gives line numbers four columns, and marks the current line with ">". */
    PATCH(0x1A30, CALL(PRINT_FOUR_DIGITS)),
    PATCH(0x185C, LD_D('>')),
    PATCH(0x187C, CALL(PRINT)),

    /* POINT, PLOT, SCREEN$ and ATTR ignore signs; the last two may look outside the screen. */
    PATCH(0x22CB, CALL(TAKE_COORDINATES)),
    PATCH(0x22DC, CALL(TAKE_COORDINATES)),
    PATCH(0x2535, CALL(TAKE_COORDINATES)),
    PATCH(0x2580, CALL(TAKE_COORDINATES)),
    /* A key that was pressed before PAUSE ends it. */
    PATCH(0x1F3A, CALL(TAKE_INTEGER)),
    PATCH(0x126B, LD_HL(REPEAT_PERIOD << 8 | REPEAT_DELAY)),
    /* The printer buffer is the program's: no palette or NMI address is kept there. */
    PATCH(0x120B, NOP, NOP),
    PATCH(0x1274, NOP, NOP, NOP),
    /* Address 23680 is the program's too: no ON ERR. Nor does a report click the speaker to quiet a
       sound chip. */
    PATCH(0x1308, INC_HL, NOP, NOP),
    PATCH(0x1310, JP(PRINT_REPORT)),
    /* FN keeps no copy of its arguments, for which OpenSE takes IX and the printer buffer. */
    PATCH(0x2855, CALL(EVALUATE)),
    /* Line numbers in commands may pass 16383. */
    PATCH(0x3901, JP(TAKE_INTEGER)),
    /* OPEN # and CLOSE # know channel "P", the printer, and not "R". */
    PATCH(0x164D, 'P'),
    PATCH(0x1753, 'P'),
    PATCH(0x177E, 'P'),
    PATCH(0x178A, PRINTER_CHANNEL),
    /* Codes 0 to 5 in a line are passed over, and &, \ and ~ are nonsense. */
    PATCH(0x008A, NOP),
    PATCH(0x2503, CALL(LOOK_UP)),
    /* CAT, FORMAT, MOVE and ERASE take their strings, and then find no Microdrive. */
    PATCH(MOVE_SYNTAX, TAKES_STRING, ',', TAKES_STRING, TAKES_NO_MORE, WORD(INVALID_STREAM)),
    PATCH(CAT_OFFSET, MOVE_SYNTAX + 3 - CAT_OFFSET, MOVE_SYNTAX + 2 - (CAT_OFFSET + 1),
          MOVE_SYNTAX - (CAT_OFFSET + 2), MOVE_SYNTAX + 2 - (CAT_OFFSET + 3)),
    /* When a line is refused, the cursor stays where it was. */
    PATCH(0x0013, NOP, NOP, NOP),
    /* spectrum_tokenize_command() has found the keywords, without taking the TO of `total` for one.
     */
    PATCH(0x39D7, RET),

    /* A digit after the point is multiplied by 0.1, 0.01 and so on, not divided by 10, 100. */
    PATCH(0x2CE3, DIVIDE, STORE_0, MULTIPLY),
    /* SQR x is x^0.5, so SQR 25 is not quite 5. */
    PATCH(0x3813, CALCULATE, PUSH_HALF, END, JP(TO_POWER)),
    /* A sum of -65536 is stored as a small integer, which cannot hold it. */
    PATCH(0x3225, JP(STORE_SMALL_SUM)),
    /* Printing a fraction leaves a zero on the stack, which spoils "a"+STR$ .5. */
    PATCH(0x2E25, ABS),
    /* BEEP allows 30.125 turns for its loop's overhead, so its highest note is just below 70. */
    PATCH(0x0458, 0x71),

    /*
     * A game's own interrupt routine ends by jumping into the firmware's, at 003Ah or 0048h, with
     * what that would have pushed by then. Code that can run anywhere finds its address by calling
     * the RET at 0052h. The count of frames ends two bytes sooner, and its branches skip those.
     */
    PATCH(ROM_INTERRUPT, PUSH(PAIR_AF), PUSH(PAIR_HL)),
    PATCH(0x003E, JR_NZ(0x003E, 0x0048), INC_L, INC_AT_HL, JR_NZ(0x0042, 0x0048), INC_L, INC_AT_HL,
          NOP, NOP, PUSH(PAIR_BC), PUSH(PAIR_DE)),
    PATCH(0x004A, CALL(READ_KEYBOARD)),
    PATCH(0x004D, POP(PAIR_DE), POP(PAIR_BC), POP(PAIR_HL), POP(PAIR_AF), EI, RET),
    /* Games copy the loader to RAM, and relocate only the addresses that Sinclair's has in it. */
    PATCH(0x05BA, JR(0x05BA, NEXT_BYTE), NOP),
    /* The keyboard's channel holds Sinclair's address, which a hook makes good. */
    PATCH(0x0DA5, WORD(SINCLAIR_KEY_INPUT)),
    PATCH(0x1111, WORD(SINCLAIR_KEY_INPUT)),
    PATCH(0x15B1, WORD(SINCLAIR_KEY_INPUT)),
    /* Register I starts at 3Fh. */
    PATCH(0x11D3, LD_A(0x3F)),
    /*
     * A program returns to 1303h, an address that machine code puts on the stack itself. One branch
     * still goes to 1301h, where the address in this CALL runs as two harmless instructions. A hook
     * passes over the two bytes before it. The addition, and the INC at 1308h, only keep the time.
     */
    PATCH(RUN_COMMAND, CALL(RUN_LINE), ADD_HL_HL),
    { 0 },
};

/* Hooks for printing. OpenSE words its reports, messages and keywords in its own way. */

/* Our report_texts, by number. From SPECTRUM_FIRST_KEYWORD up they are the keywords. */
enum {
    TEXT_REPORT = 0,
    TEXT_FILE_KIND = TEXT_REPORT + REPORT_COUNT,
    FILE_KINDS = 4,
    TEXT_START_TAPE = TEXT_FILE_KIND + FILE_KINDS,
    TEXT_SCROLL,
    TEXT_TIMEX_COLOUR,
    TEXT_TIMEX_DELETE, /* its other keywords are numbered by their codes */
    TEXT_COUNT,
    LONGEST_TEXT = 40,
};

static void spell_keyword(uint8_t code, char *text)
{
    const char *word = spectrum_keyword(code);
    char last = word[strlen(word) - 1];
    bool leading = code >= TOKEN_OR && is_letter(word[0]);
    bool trailing = code > TOKEN_PI && (is_letter(last) || last == '$');
    snprintf(text, LONGEST_TEXT, "%s%s%s", leading ? " " : "", word, trailing ? " " : "");
}

static void spell(uint8_t number, char *text)
{
    static const char *const messages[TEXT_COUNT - TEXT_FILE_KIND] = {
        "\rProgram: ",
        "\rNumber array: ",
        "\rCharacter array: ",
        "\rBytes: ",
        "Start tape, then press any key.",
        "scroll?",
        "K Invalid color",
        " DELETE ",
    };
    if (number >= SPECTRUM_FIRST_KEYWORD)
        spell_keyword(number, text);
    else if (number >= TOKEN_ON_ERR && number <= TOKEN_RESET)
        snprintf(text, LONGEST_TEXT, " %s ", spectrum_added_keyword(number));
    else if (number < TEXT_FILE_KIND)
        snprintf(text, LONGEST_TEXT, "%c %s", spectrum_report_code(number),
                 spectrum_report_text(number));
    else if (number < TEXT_COUNT)
        snprintf(text, LONGEST_TEXT, "%s", messages[number - TEXT_FILE_KIND]);
}

/* D is the text and E the place in it, so that "scroll?" can interrupt another text. */
static void say_next(struct spectrum_board *board)
{
    struct z80 *cpu = &board->cpu;
    char text[LONGEST_TEXT] = "";
    spell(cpu->de >> 8, text);
    size_t done = cpu->de++ & 0xFF;
    if (done >= strlen(text)) {
        cpu->pc = spectrum_pop(board);
        return;
    }
    cpu->a = text[done];
    spectrum_push(board, SAY_NEXT);
    cpu->pc = PRINT_KEEPING;
}

static void say(struct spectrum_board *board, unsigned number, unsigned from)
{
    board->cpu.de = number << 8 | from;
    board->cpu.pc = SAY_NEXT;
}

static void say_message(struct spectrum_board *board)
{
    const struct z80 *cpu = &board->cpu;
    if (cpu->de == REPORT_TABLE && cpu->a == REPORT_COLOUR && board->is_timex)
        say(board, TEXT_TIMEX_COLOUR, 0);
    else if (cpu->de == REPORT_TABLE && cpu->a < REPORT_COUNT)
        say(board, TEXT_REPORT + cpu->a, 0);
    else if (cpu->de == FILE_KIND_TABLE && cpu->a < FILE_KINDS)
        say(board, TEXT_FILE_KIND + cpu->a, 0);
    else if (cpu->de == START_TAPE_TABLE)
        say(board, TEXT_START_TAPE, 0);
    else if (cpu->de == SCROLL_TABLE)
        say(board, TEXT_SCROLL, 0);
}

/* A keyword leaves out its leading space after another. */
static void say_word(struct spectrum_board *board, unsigned number)
{
    char text[LONGEST_TEXT] = "";
    spell(number, text);
    say(board, number, text[0] == ' ' && board->memory[SYS_FLAGS] & FLAGS_AFTER_SPACE);
}

static void say_keyword(struct spectrum_board *board)
{
    unsigned code = SPECTRUM_FIRST_KEYWORD + board->cpu.a;
    if (code <= UINT8_MAX)
        say_word(board, code);
}

/*
 * The 2068 has keywords among the characters. OpenSE has keywords and glyphs among the control
 * codes, and its cursor is one of them.
 */
static void replace_own_codes(struct spectrum_board *board)
{
    uint8_t code = board->cpu.a;
    if (timex_prints_as_keyword(board, code))
        say_word(board, code == TOKEN_DELETE ? TEXT_TIMEX_DELETE : code);
    else if (spectrum_is_meaningless(code) && spectrum_return_address(board) == IN_CURSOR)
        board->cpu.a = code == CAPITALS_CURSOR ? 'C' : 'L';
    else if (spectrum_is_meaningless(code))
        board->cpu.a = '?';
}

/*
 * Timex's backspace stops at the start of the first row. Sinclair's stops at that of the second,
 * and runs off the top of the first.
 */
static void back_up_a_row(struct spectrum_board *board)
{
    enum {
        FIRST_ROW = 24,
        LAST_COLUMN = 2
    };
    unsigned row = board->cpu.bc >> 8, stop = board->is_timex ? FIRST_ROW : FIRST_ROW - 1;
    board->cpu.bc = row == stop ? row << 8 | FIRST_COLUMN : (row + 1) << 8 | LAST_COLUMN;
    board->cpu.pc = SET_POSITION;
}

/* Hooks for commands and functions. */

/* The result of SCREEN$ is stacked twice, which spoils "x"+SCREEN$ (0,0). */
static void end_screen_string(struct spectrum_board *board)
{
    board->cpu.pc = STACK_STRING;
}

/* SCREEN$ knows no graphics. A is the code that was found. */
static void find_only_text(struct spectrum_board *board)
{
    if (board->cpu.a >= SPECTRUM_FIRST_BLOCK) {
        board->cpu.bc = 0;
        board->cpu.pc = SCREEN_NOT_FOUND;
    }
}

/* Listings find the free memory as 65535-USR 7962. */
static void count_free_memory(struct spectrum_board *board)
{
    enum {
        MARGIN = 80,
        CALL_DEPTH = 2
    };
    if (spectrum_return_address(board) != STACK_INTEGER)
        return;
    board->cpu.bc = spectrum_word(board, SYS_STKEND) + MARGIN - (board->cpu.sp - CALL_DEPTH);
    board->cpu.pc = spectrum_pop(board);
}

/* COPY empties the printer buffer, and leaves the screen's print position below its last row. */
static void copy(struct spectrum_board *board)
{
    enum {
        BUFFER = 0x5B00,
        BUFFER_SIZE = 256,
        CHANNEL_LETTER = 4
    };
    bool to_printer =
        board->memory[(uint16_t)(spectrum_word(board, SYS_CURCHL) + CHANNEL_LETTER)] == 'P';
    memset(board->memory + BUFFER, 0, BUFFER_SIZE);
    board->cpu.bc = FIRST_COLUMN;
    board->cpu.pc = to_printer ? spectrum_pop(board) : SET_POSITION;
}

/* Hooks for arithmetic, where OpenSE mostly differs by being better. */

/* The top `count` numbers of the calculator's stack; NULL if a program has put it in the ROM. */
static uint8_t *top_numbers(struct spectrum_board *board, unsigned count)
{
    uint16_t end = spectrum_word(board, SYS_STKEND);
    return end >= SPECTRUM_ROM_SIZE + count * SPECTRUM_NUMBER_SIZE
               ? board->memory + end - count * SPECTRUM_NUMBER_SIZE
               : NULL;
}

/* Truncation makes that same bad integer. */
static void truncate_to_minus_65536(struct spectrum_board *board)
{
    static const uint8_t whole_part[] = { 0x91, 0x80, 0x00 }, bad_integer[] = { 0, 0xFF, 0, 0, 0 };
    uint8_t *number = top_numbers(board, 1);
    if (number != NULL && memcmp(number, whole_part, sizeof whole_part) == 0 &&
        number[sizeof whole_part] < 0x80) {
        memcpy(number, bad_integer, sizeof bad_integer);
        board->cpu.pc = spectrum_pop(board);
    }
}

/* An arc of a circle less than a pixel across is drawn straight. The diameter is on top. */
static void straighten_tiny_arc(struct spectrum_board *board)
{
    const uint8_t *numbers = top_numbers(board, 2);
    if (numbers != NULL && spectrum_number(numbers + SPECTRUM_NUMBER_SIZE) < 1) {
        spectrum_poke_word(board, SYS_STKEND, numbers - board->memory);
        board->cpu.pc = DRAW_STRAIGHT;
    }
}

/* So is one whose chords would be shorter than a pixel. By now x and y have changed places. */
static void straighten_short_chords(struct spectrum_board *board)
{
    const uint8_t *chord = board->memory + SYS_MEMBOT + SPECTRUM_NUMBER_SIZE;
    uint8_t *numbers = top_numbers(board, 2), y[SPECTRUM_NUMBER_SIZE];
    if (numbers == NULL ||
        fabs(spectrum_number(chord)) + fabs(spectrum_number(chord + SPECTRUM_NUMBER_SIZE)) >= 1)
        return;
    memcpy(y, numbers, SPECTRUM_NUMBER_SIZE);
    memcpy(numbers, numbers + SPECTRUM_NUMBER_SIZE, SPECTRUM_NUMBER_SIZE);
    memcpy(numbers + SPECTRUM_NUMBER_SIZE, y, SPECTRUM_NUMBER_SIZE);
    spectrum_pop(board); /* the count of chords */
    board->cpu.pc = DRAW_STRAIGHT;
}

/* Hooks for machine code. */

static void run_command(struct spectrum_board *board)
{
    board->cpu.pc = RUN_COMMAND;
}

static void enter_key_input(struct spectrum_board *board)
{
    board->cpu.pc = KEY_INPUT;
}

/*
 * As BASIC starts. Programs tell a 48K from a 128K by the printer's position, at its buffer's
 * start. USR 4700 comes here too, without the clearing of B and the keys that goes before.
 */
static void set_variables(struct spectrum_board *board)
{
    enum {
        SECOND_KEY = 4,
        NO_KEY = 0xFF,
        SYS_P_POSN = 23679,
        SYS_PR_CC = 23680,
    };
    board->cpu.bc = 0;
    board->memory[SYS_KSTATE] = board->memory[SYS_KSTATE + SECOND_KEY] = NO_KEY;
    board->memory[SYS_P_POSN] = FIRST_COLUMN;
    spectrum_poke_word(board, SYS_PR_CC, ULA_SCREEN_END);
}

/* clang-format off */
static const struct opense_hook hooks[] = {
    { SAY_NEXT, say_next },
    { 0x0C0A, say_message },
    { 0x0C10, say_keyword },
    { 0x09F7, replace_own_codes },
    { 0x0A2A, back_up_a_row },
    { 0x2564, find_only_text },
    { 0x2568, end_screen_string },
    { SCREEN_NOT_FOUND, end_screen_string },
    { 0x0B1F, copy },
    { 7962, count_free_memory },
    { 0x323D, truncate_to_minus_65536 },
    { 0x23B4, straighten_tiny_arc },
    { 0x23ED, straighten_short_chords },
    { RUN_COMMAND - 2, run_command },
    { SINCLAIR_KEY_INPUT, enter_key_input },
    { 0x127D, set_variables },
};
/* clang-format on */

_Static_assert(PLACE_STOP_COUNT + COUNT_OF(hooks) + TIMEX_HOOK_COUNT <= MARK_PLACE + 1,
               "each hook needs a mark");

static void apply(struct spectrum_board *board, const struct opense_patch *patch)
{
    memcpy(board->memory + patch->address, patch->code, patch->size);
}

void opense_adapt(struct spectrum_board *board)
{
    for (const struct opense_patch *patch = opense_patches; patch->size > 0; patch++) {
        if (!board->is_timex || !timex_does_without(patch->address))
            apply(board, patch);
    }
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        if (!board->is_timex || !timex_does_without(hooks[i].address))
            board->marks[hooks[i].address] |= PLACE_STOP_COUNT + i;
    }
    if (!board->is_timex)
        return;
    for (const struct opense_patch *patch = timex_patches; patch->size > 0; patch++)
        apply(board, patch);
    for (size_t i = 0; i < TIMEX_HOOK_COUNT; i++)
        board->marks[timex_hooks[i].address] |= PLACE_STOP_COUNT + COUNT_OF(hooks) + i;
}

void opense_run_hook(struct spectrum_board *board, unsigned number)
{
    (number < COUNT_OF(hooks) ? hooks[number] : timex_hooks[number - COUNT_OF(hooks)]).run(board);
}
