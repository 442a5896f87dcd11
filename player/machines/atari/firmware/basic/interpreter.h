/*
 * What the parts of the interpreter share. A step that does not say what comes next is followed by
 * the next statement. Functions start with xl_, and addresses have the names in Atari's manuals.
 */
#ifndef PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_INTERPRETER_H
#define PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_INTERPRETER_H

#include "common/atari_basic/program.h"
#include "common/charset/atari.h"
#include "player/machines/atari/firmware/basic/basic.h"

enum basic_address {
    WARMST = 0x08,
    APPMHI = 0x0E,
    BRKKEY = 0x11,
    ROWCRS = 0x54,
    COLCRS = 0x55,

    SOURCE = 0x99, /* these two are for rom.s */
    TARGET = 0x9B,
    ENTDTD = 0xB4,  /* the channel that commands come from */
    LISTDTD = 0xB5, /* the one that PRINT and LIST go to */
    DATAD = 0xB6,   /* how many items have been read from this line: */
    DATALN = 0xB7,
    PROMPT = 0xC2, /* "?" once this run has met an INPUT */
    COLOR = 0xC8,
    PTABW = 0xC9,
    LOADFLG = 0xCA, /* not 0 while the tables are unfit for use */
    FR0 = 0xD4,
    INBUFF = 0xF3, /* the text that was last read or written */
    RADFLG = 0xFB,

    PADDL0 = 0x0270,
    STICK0 = 0x0278,
    PTRIG0 = 0x027C,
    STRIG0 = 0x0284,
    COLOR0 = 0x02C4,
    HIMEM = 0x02E5, /* the OS's MEMTOP */
    MEMLO = 0x02E7,
    ATACHR = 0x02FB,
    DSPFLG = 0x02FE,

    /* Add 16 times the channel. */
    ICCOM = 0x0342,
    ICBAL = 0x0344,
    ICBLL = 0x0348,
    ICAX1 = 0x034A,
    ICAX2 = 0x034B,
    ICAX3 = 0x034C,
    ICAX5 = 0x034E,

    LBUFF = 0x0580,
    CHR_BUFFER = 0x05C0,
};

enum cio_command {
    CIO_OPEN = 3,
    CIO_GET_LINE = 5,
    CIO_GET_BYTES = 7,
    CIO_PUT_BYTES = 11,
    CIO_CLOSE = 12,
    CIO_STATUS = 13,
    CIO_DRAW = 17,
    CIO_POINT = 37,
    CIO_NOTE = 38,
};

#define ROW_LIMIT 255 /* bytes of a typed row or a name, as CIO is told */
#define OPEN_READ 4
#define OPEN_WRITE 8
#define CIO_BREAK 128
#define CIO_END_OF_FILE 136

#define SCREEN_CHANNEL 6
#define FILE_CHANNEL 7 /* of LOAD, SAVE, LIST, ENTER and LPRINT */

/* The parts of a variable. An array has its rows and columns in place of the last two. */
enum variable_field {
    VARIABLE_NUMBER = 2,
    VARIABLE_OFFSET = 2, /* from STARP */
    VARIABLE_LENGTH = 4,
    VARIABLE_SIZE = 6,
};

#define SPARE_BYTES 256 /* between LOMEM and the names */
#define DIMENSIONED 1   /* in a variable's type */
#define DEGREES 6       /* in RADFLG */

/* Memory. Any address is safe, since programs POKE the pointers. */

static inline uint8_t byte_at(const struct interpreter *in, unsigned address)
{
    return in->ram[(uint16_t)address];
}

static inline uint16_t word_at(const struct interpreter *in, unsigned address)
{
    return (uint16_t)(byte_at(in, address) | byte_at(in, address + 1) << 8);
}

static inline void set_byte(struct interpreter *in, unsigned address, unsigned value)
{
    if (in->atari->cpu.pages[(uint16_t)address >> 8] & M6502_BUS_WRITES)
        atari_store(in->atari, (uint16_t)address, (struct bytes){ &(uint8_t){ value }, 1 });
    else
        in->ram[(uint16_t)address] = (uint8_t)value;
}

static inline void set_word(struct interpreter *in, unsigned address, unsigned value)
{
    set_byte(in, address, value);
    set_byte(in, address + 1, value >> 8);
}

/* These are cut short at the end of memory. */
static inline struct bytes bytes_at(const struct interpreter *in, uint16_t address, size_t len)
{
    return (struct bytes){ &in->ram[address], MIN(len, 0x10000U - address) };
}

static inline bool has_failed(const struct interpreter *in)
{
    return in->meter.error != 0;
}

static inline void raise_error(struct interpreter *in, unsigned error)
{
    fail_with(&in->meter, error);
}

static inline void charge(struct interpreter *in, unsigned cycles)
{
    spend(&in->meter, cycles);
}

/* Has the CPU run a routine of rom.s, once the time so far has passed. */
static inline void run_routine(struct interpreter *in, uint16_t routine, basic_step *then)
{
    in->routine = routine;
    in->next = then;
}

/* The token that comes next in the statement. */
static inline uint8_t peek_token(const struct interpreter *in)
{
    return byte_at(in, word_at(in, STMCUR) + in->at);
}

/* Whether nothing but its end is left of the statement. */
static inline bool is_at_end(const struct interpreter *in)
{
    return in->at + 1 >= byte_at(in, NXTSTD);
}

static inline uint16_t current_line(const struct interpreter *in)
{
    return word_at(in, word_at(in, STMCUR));
}

static inline uint16_t line_after(const struct interpreter *in, uint16_t line)
{
    return (uint16_t)(line + byte_at(in, line + 2));
}

/* tables.c */

void xl_set_bytes(struct interpreter *in, unsigned address, struct bytes bytes);
struct bcd xl_load_number(const struct interpreter *in, unsigned address);
void xl_store_number(struct interpreter *in, unsigned address, struct bcd number);

/* Moves all that lies above an address, and with it the pointers from `first` to MEMTOP. */
void xl_make_room(struct interpreter *in, enum basic_zero_page first, uint16_t at, uint16_t size);

/* The address of the first line that has this number or a higher one. */
uint16_t xl_find_line(struct interpreter *in, unsigned number);

/* Replaces the line that has this number. An empty one deletes it. Returns its address. */
uint16_t xl_store_line(struct interpreter *in, unsigned number, struct bytes line);
struct atari_names xl_names(const struct interpreter *in);
void xl_add_names(struct interpreter *in, const struct atari_names *names, size_t first);
void xl_empty_tables(struct interpreter *in);
basic_step xl_clr;

/* run.c */

basic_step xl_next_statement;
void xl_enter_line(struct interpreter *in, uint16_t address);

/*
 * Evaluates expressions into `arguments`, one for each letter, or until the statement ends.
 * Most letters also round it into its `word`, and check that.
 *
 *     x  anything
 *     v  a variable with no subscript
 *     w  0 to 65535
 *     l  a line number
 *     b  0 to 255
 *     3  0 to 3, and so for any digit
 *     h  0 to 65535, which becomes the cursor's column at once
 *     c  a channel after its #, not 0; this also selects it
 */
void xl_read_arguments(struct interpreter *in, const char *signature, basic_step *then);
void xl_take_argument(struct interpreter *in, struct basic_operand operand);

/* expression.c */

/* Goes on until the expression ends, and then gives it to xl_take_argument(). */
basic_step xl_evaluate;
struct basic_operand xl_pop(struct interpreter *in);
struct basic_operand xl_pop_string(struct interpreter *in);
void xl_push(struct interpreter *in, struct basic_operand operand);
void xl_push_number(struct interpreter *in, struct bcd number);
struct basic_operand xl_text(uint16_t address, unsigned length);

/* variables.c */

struct basic_operand xl_variable(const struct interpreter *in, unsigned token);

/* Applies a bracket to the variable and the subscripts that are on the stack. */
void xl_subscript(struct interpreter *in, enum atari_item_token bracket, bool is_target);
void xl_assign_number(struct interpreter *in, const struct basic_operand *to, struct bcd value);
void xl_assign_string(struct interpreter *in, struct basic_operand to, struct basic_operand text,
                      basic_step *then);

/* functions.c */

void xl_call_function(struct interpreter *in, enum atari_item_token function);

/* Puts a number's text into LBUFF. */
struct basic_operand xl_spell_number(struct interpreter *in, struct bcd number);

/* Returns how many characters it took, or 0 if there is no number. */
size_t xl_parse_number(struct interpreter *in, struct bytes text, struct bcd *number);

/* flow.c */

void xl_go_to_line(struct interpreter *in, unsigned number);

/* Takes the time of a GOSUB's way back, and leaves its frame above the stack. */
void xl_go_and_return(struct interpreter *in);
basic_step xl_goto, xl_gosub, xl_return, xl_pop_frame, xl_on, xl_if, xl_for, xl_next, xl_trap,
    xl_cont;

/* channels.c. A call that fails is an error, and what was to follow it is dropped. */

void xl_select_channel(struct interpreter *in, unsigned channel);
void xl_set_buffer(struct interpreter *in, unsigned address, unsigned length);
void xl_call_cio(struct interpreter *in, unsigned command, basic_step *then);
void xl_put_byte(struct interpreter *in, unsigned byte, basic_step *then);

/* This leaves the status in Y, for `then` to judge or to hand to xl_check_status(). */
void xl_try_cio(struct interpreter *in, unsigned command, basic_step *then);
void xl_check_status(struct interpreter *in, basic_step *then);

/* Opens the selected channel, or gives it another command that needs a name. */
void xl_open_channel(struct interpreter *in, unsigned command, struct basic_operand name,
                     unsigned aux1, unsigned aux2, basic_step *then);

/* Silences the sound as well. */
void xl_close_all(struct interpreter *in, basic_step *then);
basic_step xl_open, xl_xio, xl_close, xl_status, xl_note, xl_point, xl_get_byte, xl_get, xl_put;

/* graphics.c */

basic_step xl_graphics, xl_color, xl_position, xl_plot, xl_drawto, xl_locate, xl_setcolor, xl_sound,
    xl_poke;

/* print.c */

/* Puts up to 256 bytes to the channel in LISTDTD. */
void xl_put_text(struct interpreter *in, struct bytes text, basic_step *then);
basic_step xl_print, xl_lprint;

/* input.c */

basic_step xl_input, xl_read, xl_restore;

/* editor.c */

basic_step xl_start, xl_warm_start, xl_ready, xl_read_command, xl_new, xl_end_of_file,
    xl_finish_run, xl_end, xl_stop, xl_dos, xl_bye;
void xl_report_error(struct interpreter *in, unsigned error);
void xl_reset_run(struct interpreter *in);

/* files.c */

/* Prints the line at an address, as LIST does. */
void xl_list_line(struct interpreter *in, uint16_t address, basic_step *then);
basic_step xl_close_file, xl_list, xl_enter, xl_load, xl_cload, xl_save, xl_csave, xl_run;

#endif
