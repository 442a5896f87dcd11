/* What the parts of the firmware share. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_BASIC_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_BASIC_H

#include "player/machines/zx80/monitor/monitor.h"

/* Where PC stands between steps. These lie in the font, where no program calls the original. */
enum zx80_step {
    STEP_POWER_ON = 0x0FE0,
    STEP_COMMAND,   /* start an empty edit line */
    STEP_LISTING,   /* draw the program */
    STEP_EDIT_LINE, /* draw the edit line, and wait for a key */
    STEP_KEY,       /* act on the key */
    STEP_KEY_SCAN,
    STEP_LOWER_BORDER,
    STEP_STATEMENT,
    STEP_OPERAND, /* go on with an expression */
    STEP_USR_RETURN,
    STEP_USR_ESCAPE, /* for machine code that drops its return address, as the original allows */
    STEP_NEXT_LINE,
    STEP_REPORT,
};

#define CURSOR_CODE (ZX80_INVERSE + ZX80_LETTER('K'))

/* A quote in the ROM. */
#define EMPTY_STRING 0x0C00

/* The high byte of the word under the GO SUB stack. */
#define STACK_MARKER 0x3F

/* No search goes further, whatever has been POKEd. */
#define ADDRESS_SPACE 0x10000U

/*
 * How long the original takes, in T-states. The figures are a least-squares fit to its times over
 * generated programs; tests/compare/zx80 measures how well they do.
 */
enum zx80_cost {
    /* Lines. */
    COST_LINE = 1054,
    COST_JUMP = 340,
    COST_LINE_PASSED = 211,
    COST_BYTE_PASSED = 21,
    COST_CODE_SKIPPED = 125,
    COST_SPACE = 82,

    /* Statements, beyond COST_LINE and their expressions; the others add nothing. */
    COST_CLEAR = 2311,
    COST_DIM = 1281,
    COST_FOR = 722,
    COST_IF = 754,
    COST_LET = 150,
    COST_NEXT = 38,
    COST_POKE = 334,

    /* Expressions. */
    COST_EXPRESSION = 197,
    COST_CONSTANT = 544,
    COST_DIGIT = 193,
    COST_LITERAL = 381,
    COST_NAME_CODE = 256,
    COST_TARGET_CODE = 318,
    COST_BRACKET = 565,
    COST_SUBSCRIPT = 65,
    COST_PREFIX = 569,
    COST_OPERATOR = 413,
    COST_MULTIPLY = 1076,
    COST_DIVIDE = 1379,
    COST_FUNCTION = 1116,
    COST_FUNCTION_PASSED = 326,
    COST_RANDOM = 1055,
    COST_STRING_BYTE = 50,

    /* Memory. */
    COST_LOOK_UP = 906,
    COST_VARIABLE_PASSED = 294,
    COST_MOVE = 1245,
    COST_BYTE_MOVED = 21,

    /* The screen and the editor. */
    COST_ITEM = 390,
    COST_GLYPH = 224,
    COST_NUMBER = 320,
    COST_TOKEN = 80,
    COST_TOKEN_PASSED = 120,
    COST_ROW_ADDED = 21,
    COST_CHECKED = 325,
    COST_KEY = 1328,
};

static inline void spend(struct zx80 *m, enum zx80_cost cost, unsigned times)
{
    m->board.cpu.clock += (unsigned)cost * times;
}

static inline bool has_failed(const struct zx80 *m)
{
    return zx80_byte(m, ZX80_ERR_NR) < 0x80;
}

/* The first error is the one reported. */
static inline void set_report(struct zx80 *m, unsigned report)
{
    if (!has_failed(m))
        zx80_set_byte(m, ZX80_ERR_NR, report - 1);
}

static inline bool has_flag(const struct zx80 *m, unsigned flag)
{
    return (zx80_byte(m, ZX80_FLAGS) & flag) != 0;
}

static inline void set_flag(struct zx80 *m, unsigned flag, bool on)
{
    zx80_set_byte(m, ZX80_FLAGS, (zx80_byte(m, ZX80_FLAGS) & ~flag) | (on ? flag : 0));
}

static inline void push(struct zx80 *m, unsigned word)
{
    m->board.cpu.sp -= 2;
    zx80_poke_word(m, m->board.cpu.sp, word);
}

static inline uint16_t pop(struct zx80 *m)
{
    m->board.cpu.sp += 2;
    return zx80_peek_word(m, m->board.cpu.sp - 2U);
}

/* The code at the cursor, after any spaces. */
static inline unsigned current_code(struct zx80 *m)
{
    unsigned code;
    while ((code = zx80_peek(m, m->cursor)) == ZX80_SPACE) {
        m->cursor++;
        spend(m, COST_SPACE, 1);
    }
    return code;
}

/* Moves past the code at the cursor if it is this one. */
static inline bool accept_code(struct zx80 *m, unsigned code)
{
    bool is_there = current_code(m) == code;
    m->cursor += is_there;
    return is_there;
}

/* memory.c: the areas of RAM and the program's lines. */

#define STACK_MARGIN 19 /* bytes that the original keeps free below the stack */

/*
 * Whether the display file may reach `end` with `rows` still to be added; if not, report 4.
 * `depth` is how far below our SP the original's is as it makes this test, which decides the byte
 * at which a program runs out of room.
 */
static inline bool zx80_fits(struct zx80 *m, unsigned end, unsigned rows, unsigned depth)
{
    bool fits =
        (uint16_t)(end + (uint8_t)(rows + STACK_MARGIN)) < (uint16_t)(m->board.cpu.sp - depth);
    if (!fits)
        set_report(m, REPORT_NO_ROOM);
    return fits;
}

/* The same, for `size` more bytes anywhere below the end of the display file. */
bool zx80_has_room(struct zx80 *m, unsigned size, unsigned depth);

/* Opens a gap before the byte at `address`. An area that starts there gets the gap. */
void zx80_insert(struct zx80 *m, unsigned address, unsigned size);
void zx80_remove(struct zx80 *m, unsigned address, unsigned size);

/* Adds to the work space, and returns the address; or 0 if there is no room. */
unsigned zx80_reserve(struct zx80 *m, unsigned size, unsigned depth);
void zx80_clear_work_space(struct zx80 *m);

/* How far it is from `address` to the next `code`. */
unsigned zx80_distance_to(const struct zx80 *m, unsigned address, unsigned code);

/* The line number at `address`, high byte first. What follows the program reads as a huge one. */
static inline unsigned zx80_line_number(const struct zx80 *m, unsigned address)
{
    return (unsigned)zx80_peek(m, address) << 8 | zx80_peek(m, address + 1);
}

unsigned zx80_line_size(const struct zx80 *m, unsigned address);

struct zx80_found_line {
    uint16_t address;  /* of the first line with at least that number, or of the program's end */
    uint16_t previous; /* of the line before, or the same if there is none */
};

struct zx80_found_line zx80_find_line(struct zx80 *m, unsigned number);

/* memory.c: the variables. Each `name` is the address of a name in a line. */

/* A FOR variable holds three words. */
#define LOOP_LIMIT 2
#define LOOP_LINE 4

/* The address of the value of a number, string or array; or 0. An array's starts with its top. */
unsigned zx80_find_variable(struct zx80 *m, unsigned name);

/* The address of an array's element; or 0 after report 2 or 3. */
unsigned zx80_find_element(struct zx80 *m, unsigned name, unsigned subscript);

/* Returns the address of the value, or 0. `depth` is as for zx80_fits(). */
unsigned zx80_assign_number(struct zx80 *m, unsigned name, unsigned value, unsigned depth);
void zx80_assign_string(struct zx80 *m, unsigned name, unsigned text);

/* Whether the one-letter number at this address has been a FOR variable; and makes it one. */
bool zx80_is_loop(const struct zx80 *m, unsigned value);
void zx80_make_loop(struct zx80 *m, unsigned value);

void zx80_make_array(struct zx80 *m, unsigned name, unsigned top);
void zx80_clear_variables(struct zx80 *m);

/* expression.c */

/* What an expression is wanted for. */
enum zx80_purpose {
    FOR_PRINT = 1,
    FOR_IF,
    FOR_LET,
    FOR_ELEMENT, /* the subscript of what LET sets */
    FOR_START,
    FOR_LIMIT,
    FOR_DIM,
    FOR_ADDRESS,
    FOR_BYTE,
    FOR_GO_TO,
    FOR_GO_SUB,
    FOR_RUN,
    FOR_LIST,
    FOR_SEED,
    PURPOSE_COUNT,
};

struct zx80_outcome {
    enum zx80_purpose purpose;
    uint16_t kept; /* as given to zx80_start_expression() */
    uint16_t value;
    bool is_string;
};

/* Arranges for the expression at the cursor to be evaluated next. */
void zx80_start_expression(struct zx80 *m, enum zx80_purpose purpose, unsigned kept);

/* Goes on from STEP_OPERAND, or after USR. False if it has to stop before the end. */
bool zx80_evaluate(struct zx80 *m, uint32_t until, struct zx80_outcome *outcome);

/* Reads the digits at the cursor. */
uint16_t zx80_read_constant(struct zx80 *m);

/* Moves the cursor past the string whose opening quote it is at. */
void zx80_skip_literal(struct zx80 *m);

/* print.c */

/* A place to write. Until it is stored, the machine takes no notice of what has been written. */
struct zx80_position {
    uint16_t address;
    uint8_t column, row; /* they count down, as ZX80_COLUMN and ZX80_ROW do */
};

/* The place where PRINT goes on. */
struct zx80_position zx80_load_position(const struct zx80 *m);
struct zx80_position zx80_clear_screen(struct zx80 *m);

/* Adds the remaining rows, empty, and ends the display file there. */
void zx80_complete_screen(struct zx80 *m, struct zx80_position *pos);

/*
 * Each of these returns false when the screen or the memory is full. `depth` is as for
 * zx80_fits(). Any code with bit 6 set ends the row.
 */
bool zx80_put(struct zx80 *m, struct zx80_position *pos, unsigned code, unsigned depth);

/* The same, and unless it is a space, a keyword after it gets one. */
bool zx80_put_plain(struct zx80 *m, struct zx80_position *pos, unsigned code, unsigned depth);

/* Spells a token out; any other code is a question mark. */
bool zx80_put_token(struct zx80 *m, struct zx80_position *pos, unsigned code, unsigned depth);
bool zx80_put_number(struct zx80 *m, struct zx80_position *pos, int number, unsigned depth);
bool zx80_put_line_number(struct zx80 *m, struct zx80_position *pos, unsigned number,
                          unsigned depth);

#define NUMBER_CODES 6

/* Writes a number's codes, and returns how many. */
unsigned zx80_spell_number(struct zx80 *m, int number, uint8_t codes[NUMBER_CODES]);

/* Each goes on to the next item's expression, or the end of the statement. */
void zx80_print_start(struct zx80 *m);
void zx80_print_item(struct zx80 *m, const struct zx80_outcome *item);

/* Keeps what has been written up to this position, or else drops it and sets report 5. */
void zx80_print_finish(struct zx80 *m, struct zx80_position pos, bool was_written);

/* statements.c */

/* Goes on from any place between STEP_STATEMENT and STEP_NEXT_LINE, until it leaves them. */
void zx80_interpret(struct zx80 *m, uint32_t until);

/* STEP_REPORT. */
void zx80_show_report(struct zx80 *m);

/* editor.c. The first three are STEP_COMMAND, STEP_LISTING and STEP_EDIT_LINE. */

void zx80_start_command(struct zx80 *m);
void zx80_draw_listing(struct zx80 *m);
void zx80_show_edit_line(struct zx80 *m);

/* STEP_KEY. A code of -1 does nothing. */
void zx80_take_key(struct zx80 *m, int code);

/* display.c */

/* Starts to draw B rows from HL, the first of C scan lines and with A in R. */
void zx80_draw_rows(struct zx80 *m);

/* The same, with the height of the border for C. */
void zx80_draw_border_and_rows(struct zx80 *m);

/* The interrupt at the end of each scan line. */
void zx80_end_scan_line(struct zx80 *m);

/* Ends the sync pulse, draws the display file, and goes on to wait for a key. */
void zx80_draw_frame(struct zx80 *m);

/* Shows the display file until a key is pressed, and goes on at `then` with the keys in BC. */
void zx80_wait_for_key(struct zx80 *m, enum zx80_step then);

/* The code for what that leaves in BC; -1 unless it is one key, with or without SHIFT. */
int zx80_code_in_matrix(unsigned matrix);

/* STEP_LOWER_BORDER. */
void zx80_draw_lower_border(struct zx80 *m);

/* STEP_KEY_SCAN. */
void zx80_scan_keys(struct zx80 *m);

#endif
