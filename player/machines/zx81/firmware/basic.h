/* What the parts of the firmware share. */
#ifndef PLAYER_MACHINES_ZX81_FIRMWARE_BASIC_H
#define PLAYER_MACHINES_ZX81_FIRMWARE_BASIC_H

#include "common/sinclair/variable.h"
#include "common/zx81/number.h"
#include "common/zx81/syntax.h"
#include "player/machines/zx81/firmware/costs.h"
#include "player/machines/zx81/monitor/monitor.h"

/* Where PC stands between steps. Most lie in the font, where no program calls the original. */
enum zx81_step {
    STEP_RESUME_DISPLAY = 0x0207, /* and return */
    STEP_NEXT_LINE = 0x0676,      /* the word at ERR_SP, which programs jump to */
    STEP_STACK_RESULT = 0x1520,   /* where USR returns, with BC */

    STEP_POWER_ON = 0x1FE0,
    STEP_NEW,
    STEP_RETURN, /* to the address on the stack, once the time has passed */

    STEP_STATEMENT,
    STEP_OPERAND,
    STEP_AFTER_USR,
    STEP_OPERATOR,
    STEP_DIGITS, /* of a number in PRINT */
    STEP_LIST,
    STEP_PAUSE,
    STEP_SAVE,

    STEP_LISTING,   /* draw the program */
    STEP_LISTED,    /* the screen is full, or the program has ended */
    STEP_EDIT_LINE, /* draw it */
    STEP_EDIT_LINE_DRAWN,
    STEP_REPORTED,
    STEP_KEY_WAIT,
    STEP_REFUSED, /* mark the error in the edit line */
    STEP_RUN,     /* the command, or the answer */
};

#define KEY_TABLE 0x007D /* the code of each key by its number, and then of each with SHIFT */
#define SHIFTED_KEYS (ZX80_KEY_COUNT - 1)

#define STACK_MARKER 0x3E /* the high byte of the word under the GOSUB stack */
#define NO_MARKER 0xC0    /* the high byte of X_PTR, when no error is marked */
#define NO_LINE 0xF000    /* GOTO refuses a number from here up */

/* In FLAGX, beside the ZX80's two for INPUT. */
#define FLAGX_WHOLE_STRING 0x01 /* the variable being assigned is replaced, not overwritten */
#define FLAGX_NEW_VARIABLE 0x02

#define PRINTER_IS_IDLE 0x80 /* in PR_CC: the buffer is empty */
#define CDFLAG_KEY 0x01      /* a key has just been pressed */

/* No search goes further, whatever has been POKEd. */
#define ADDRESS_SPACE 0x10000U

static inline struct z80 *cpu_of(struct zx81 *m)
{
    return &m->base.board.cpu;
}

static inline void spend(struct zx81 *m, enum zx81_cost cost, unsigned times)
{
    m->basic.work += (int64_t)cost * times;
}

static inline void go_to_step(struct zx81 *m, enum zx81_step step)
{
    cpu_of(m)->pc = step;
}

static inline bool has_bit(const struct zx81 *m, enum zx81_address variable, unsigned bit)
{
    return (zx81_byte(m, variable) & bit) != 0;
}

static inline void set_bit(struct zx81 *m, enum zx81_address variable, unsigned bit, bool on)
{
    zx81_set_byte(m, variable, (zx81_byte(m, variable) & ~bit) | (on ? bit : 0));
}

static inline void push_word(struct zx81 *m, unsigned word)
{
    cpu_of(m)->sp -= 2;
    zx81_poke_word(m, cpu_of(m)->sp, word);
}

static inline uint16_t pop_word(struct zx81 *m)
{
    cpu_of(m)->sp += 2;
    return zx81_peek_word(m, cpu_of(m)->sp - 2U);
}

/* entries.c. Sets the report, and goes on at the step whose address is at ERR_SP. */
_Noreturn void zx81_fail(struct zx81 *m, unsigned report);

/* Stops the machine as ACTIVITY_BEYOND, and tells the user of --rom. */
_Noreturn void zx81_give_up(struct zx81 *m, const char *why);

/* The code at CH_ADD, after any spaces. */
static inline unsigned code_here(struct zx81 *m)
{
    unsigned at = zx81_word(m, ZX81_CH_ADD);
    unsigned code;
    while ((code = zx81_peek(m, at)) == ZX81_SPACE) {
        zx81_set_word(m, ZX81_CH_ADD, ++at);
        spend(m, COST_SPACE, 1);
    }
    return code;
}

static inline void pass_code(struct zx81 *m)
{
    zx81_set_word(m, ZX81_CH_ADD, zx81_word(m, ZX81_CH_ADD) + 1U);
}

/* Passes the code at CH_ADD if it is this one. */
static inline bool take_code(struct zx81 *m, unsigned code)
{
    bool is_there = code_here(m) == code;
    if (is_there)
        pass_code(m);
    return is_there;
}

/* The editor checks each line, but a file from another tool may hold any. */
static inline void expect_code(struct zx81 *m, unsigned code)
{
    if (!take_code(m, code))
        zx81_fail(m, REPORT_NONSENSE);
}

/* display.c: time, as the display shares it out, and the keys. */

/* Moves the work that was spent onto the clock, but no further than about `until`. */
void zx81_pass_time(struct zx81 *m, uint32_t until);

/* Moves all of it, before something that tells or depends on the time. */
void zx81_catch_up(struct zx81 *m);

/* How much can be spent before the display or the host has to act. */
int32_t zx81_budget(const struct zx81 *m, uint32_t until);

/* The Z80 has taken an NMI. */
void zx81_count_line(struct zx81 *m);

/* Stops the display; and starts it again if SLOW is wanted. */
void zx81_stop_display(struct zx81 *m);
void zx81_resume_display(struct zx81 *m);

/* The statements SLOW and FAST. */
void zx81_set_pace(struct zx81 *m, bool is_slow);

/* Shows one frame, as FAST does while it waits. True if a key was pressed or FRAMES ran out. */
bool zx81_show_frame(struct zx81 *m);

/* Whether BREAK is down. Like the original's test, it also starts the debouncing of keys afresh. */
bool zx81_is_breaking(struct zx81 *m);

/* memory.c: the areas of RAM, the program's lines and the variables. */

#define STACK_MARGIN 36 /* bytes that the original keeps free below its stack */

/*
 * Raises report 4 unless there is room for `size` more bytes. `depth` is how far below our SP the
 * original's is as it makes this test, which decides the byte at which a program runs out.
 */
static inline void zx81_need_room(struct zx81 *m, unsigned size, unsigned depth)
{
    if (zx81_word(m, ZX81_STKEND) + size + STACK_MARGIN + depth >= cpu_of(m)->sp)
        zx81_fail(m, REPORT_NO_ROOM);
}

/* As memmove(). */
void zx81_move(struct zx81 *m, unsigned to, unsigned from, unsigned size);
void zx81_fill(struct zx81 *m, unsigned address, unsigned code, unsigned size);

/* Opens a gap before the byte at `address`. An area that starts there gets the gap. */
void zx81_insert(struct zx81 *m, unsigned address, unsigned size, unsigned depth);
void zx81_open_gap(struct zx81 *m, unsigned address, unsigned size); /* without a test */
void zx81_remove(struct zx81 *m, unsigned address, unsigned size);

/* Adds to the work space, and returns the address. */
unsigned zx81_reserve(struct zx81 *m, unsigned size, unsigned depth);

/* Empties the calculator's stack, and the work space from `address` on. */
void zx81_clear_work_space(struct zx81 *m, unsigned address);

/* The line number at `address`, high byte first. What follows the program reads as a huge one. */
static inline unsigned zx81_line_number(const struct zx81 *m, unsigned address)
{
    return (unsigned)zx81_peek(m, address) << 8 | zx81_peek(m, address + 1);
}

static inline uint16_t zx81_line_after(const struct zx81 *m, unsigned address)
{
    return (uint16_t)(address + ZX81_LINE_HEAD_SIZE + zx81_peek_word(m, address + 2));
}

/* As for the ZX80: the first line with at least that number, and the one before it. */
struct zx81_found_line {
    uint16_t address, previous;
};

struct zx81_found_line zx81_seek_line(struct zx81 *m, unsigned number);

struct zx81_name {
    enum sinclair_variable_kind kind; /* a loop counts as a short name, and any string as plain */
    uint16_t address;                 /* in the line */
    uint16_t variable;                /* its first byte, or the last of a long name; or 0 */
};

/* Passes the name at CH_ADD, with its "$", and looks for it. */
struct zx81_name zx81_take_name(struct zx81 *m);

/* Adds room after the last variable, and returns its address. */
unsigned zx81_add_variable(struct zx81 *m, unsigned size, unsigned depth);

/* Assigns the value on the calculator's stack to DEST. Returns a number's address. */
unsigned zx81_assign(struct zx81 *m, unsigned depth);

void zx81_clear_variables(struct zx81 *m);

/* arithmetic.c: the calculator's stack, and numbers at the original's pace. */

struct zx81_string {
    uint16_t address, len;
    bool is_variable; /* all of one, and no array */
};

struct sinclair_number zx81_get_number(const struct zx81 *m, unsigned address);
void zx81_put_number(struct zx81 *m, unsigned address, struct sinclair_number x);

void zx81_push_number(struct zx81 *m, struct sinclair_number x);
void zx81_push_whole(struct zx81 *m, unsigned value);
void zx81_push_string(struct zx81 *m, struct zx81_string string);
struct sinclair_number zx81_pop_number(struct zx81 *m);
struct zx81_string zx81_pop_string(struct zx81 *m);

/* Returns the address of the value that it takes off. */
static inline unsigned zx81_drop(struct zx81 *m)
{
    unsigned address = (uint16_t)(zx81_word(m, ZX81_STKEND) - SINCLAIR_NUMBER_SIZE);
    zx81_set_word(m, ZX81_STKEND, address);
    return address;
}

/* Rounds a number's size. The result is above UINT16_MAX if that is. */
unsigned zx81_round(struct zx81 *m, struct sinclair_number x);

/* Each takes a number off, or raises report B. The last drops a sign. */
unsigned zx81_pop_whole(struct zx81 *m, unsigned most);
unsigned zx81_pop_size(struct zx81 *m, unsigned most);

/* Each raises report 6 for a result that is too big. */
struct sinclair_number zx81_add(struct zx81 *m, struct sinclair_number a, struct sinclair_number b);
struct sinclair_number zx81_subtract(struct zx81 *m, struct sinclair_number a,
                                     struct sinclair_number b);
struct sinclair_number zx81_multiply(struct zx81 *m, struct sinclair_number a,
                                     struct sinclair_number b);
struct sinclair_number zx81_divide(struct zx81 *m, struct sinclair_number a,
                                   struct sinclair_number b);
struct sinclair_number zx81_floor(struct zx81 *m, struct sinclair_number x);
struct sinclair_number zx81_whole(struct zx81 *m, unsigned value);

/* As zx81_format_number(). */
size_t zx81_spell_number(struct zx81 *m, struct sinclair_number x,
                         uint8_t codes[ZX81_LONGEST_NUMBER]);

/* functions.c */

/* For the codes from SIN to ABS. */
struct sinclair_number zx81_function(struct zx81 *m, unsigned code, struct sinclair_number x);
struct sinclair_number zx81_power(struct zx81 *m, struct sinclair_number x,
                                  struct sinclair_number power);
struct sinclair_number zx81_half_pi(void);
struct sinclair_number zx81_random(struct zx81 *m);

/* operators.c */

/* Does a binary operator, or any function but VAL and USR, on the calculator's stack. */
void zx81_operate(struct zx81 *m, unsigned code, bool is_on_strings);

/* expression.c */

/* What an expression is wanted for. */
enum zx81_purpose {
    FOR_BRACKET,
    FOR_SUBSCRIPT,
    FOR_SLICE_START,
    FOR_SLICE_END,
    FOR_VAL,
    FOR_MACHINE_CODE,

    /* The rest go to zx81_use_value(). */
    FOR_TARGET, /* no value: the variable has been noted in DEST */
    FOR_LET,
    FOR_ANSWER,
    FOR_PRINT,
    FOR_ROW,
    FOR_COLUMN,
    FOR_TAB,
    FOR_IF,
    FOR_DIMENSION,
    FOR_FIRST_VALUE,
    FOR_LOOP_LIMIT,
    FOR_LOOP_STEP,
    FOR_FIRST_OF_TWO, /* of the statement in `keyword`, as the next two are */
    FOR_LAST,
    FOR_OPTIONAL,
    ZX81_PURPOSE_COUNT,
};

/* Arranges for the expression at CH_ADD to be evaluated next. */
void zx81_start_expression(struct zx81 *m, enum zx81_purpose purpose);

/* STEP_OPERAND, STEP_AFTER_USR and STEP_OPERATOR. */
void zx81_evaluate(struct zx81 *m);

/* check.c */

/*
 * Judges a text in the work space: an expression of this type, or with TYPE_NONE a statement. If it
 * is sound, it gets its hidden numbers.
 */
struct zx80_verdict zx81_check_in_place(struct zx81 *m, unsigned address, unsigned len,
                                        enum operand_type type);

/* screen.c. Rows and columns count down, as ZX81_ROW and ZX81_COLUMN do. */

#define FIRST_COLUMN 33

/* Moves the print position, and fills a short row up to it unless that is past its end. */
void zx81_locate(struct zx81 *m, unsigned row, unsigned column);

/* Clears this many rows at the bottom. */
void zx81_clear_rows(struct zx81 *m, unsigned count);
void zx81_clear_screen(struct zx81 *m);

/* Prints a glyph or NEWLINE. The second spells out any other code. */
void zx81_put(struct zx81 *m, unsigned code);
void zx81_print_code(struct zx81 *m, unsigned code);
void zx81_print_string(struct zx81 *m, struct zx81_string string);

/* Prints the number on the calculator's stack. The time goes first, and the digits come at its end.
 */
void zx81_start_number(struct zx81 *m);
void zx81_finish_number(struct zx81 *m);

/* A whole number below 10000, with spaces before it up to `width`. */
void zx81_print_line_number(struct zx81 *m, unsigned number, unsigned width);

/* These count from 0 at the top left, as BASIC does. */
void zx81_print_at(struct zx81 *m, unsigned row, unsigned column);
void zx81_tab(struct zx81 *m, unsigned column);
void zx81_comma(struct zx81 *m);

void zx81_plot(struct zx81 *m, unsigned x, unsigned y, bool is_black);
void zx81_scroll(struct zx81 *m);

/* Sends the buffer to the printer, which is not there. */
void zx81_flush_printer(struct zx81 *m);

/* statements.c */

/* Each is the step of its name. */
void zx81_next_line(struct zx81 *m);
void zx81_start_statement(struct zx81 *m);
void zx81_print_digits(struct zx81 *m);
void zx81_go_on_listing(struct zx81 *m);
void zx81_go_on_pausing(struct zx81 *m);
void zx81_go_on_saving(struct zx81 *m);

/* Goes on with a statement that has got its expression. */
void zx81_use_value(struct zx81 *m, enum zx81_purpose purpose);

/* editor.c */

/* Returns the address after the line. */
unsigned zx81_list_line(struct zx81 *m, unsigned address);

/* Each starts the editor: after a listing, with the report in ERR_NR, or for an answer. */
void zx81_start_command(struct zx81 *m);
void zx81_show_report(struct zx81 *m);
void zx81_start_answer(struct zx81 *m);

/* The steps from STEP_LISTING on. */
void zx81_edit(struct zx81 *m);

#endif
