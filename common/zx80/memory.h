/*
 * This folder holds what zx80tok and the player's ZX80 must agree on: the memory, the grammar, the
 * file, the tape signal and the font. This header has the clock and the memory, which holds in turn
 * the system variables, the program, its variables, the work space, the screen and the stack.
 */
#ifndef COMMON_ZX80_MEMORY_H
#define COMMON_ZX80_MEMORY_H

#include <stdbool.h>

#define ZX80_CLOCK_HZ 3250000U
#define ZX80_ROM_SIZE 0x1000

/* The system variables, by their usual names. All are words unless marked as a byte. */
enum zx80_address {
    ZX80_RAM = 0x4000,
    ZX80_ERR_NR = 0x4000, /* byte: the report's code less one */
    ZX80_FLAGS = 0x4001,  /* byte */
    ZX80_PPC = 0x4002,    /* the running line */
    ZX80_P_PTR = 0x4004,  /* the cursor in the edit line */
    ZX80_E_PPC = 0x4006,  /* the line that the listing marks */
    ZX80_VARS = 0x4008,
    ZX80_E_LINE = 0x400A, /* the edit line and work space; a saved file ends here */
    ZX80_D_FILE = 0x400C,
    ZX80_DF_EA = 0x400E, /* the lower part of the screen, and where the next character goes */
    ZX80_DF_END = 0x4010,
    ZX80_DF_SZ = 0x4012,  /* byte: rows in the lower part */
    ZX80_S_TOP = 0x4013,  /* the first line of the listing */
    ZX80_X_PTR = 0x4015,  /* the first syntax error */
    ZX80_OLDPPC = 0x4017, /* where CONTINUE goes */
    ZX80_FLAGX = 0x4019,  /* byte */
    ZX80_T_ADDR = 0x401A,
    ZX80_SEED = 0x401C,
    ZX80_FRAMES = 0x401E,
    ZX80_DEST = 0x4020, /* the variable being assigned */
    ZX80_RESULT = 0x4022,
    ZX80_COLUMN = 0x4024, /* byte: counts down along the row; 0 once it is ended */
    ZX80_ROW = 0x4025,    /* byte: rows left */
    ZX80_CH_ADD = 0x4026, /* the character being interpreted */
    ZX80_PROGRAM = 0x4028,
};

#define ZX80_SYSTEM_SIZE (ZX80_PROGRAM - ZX80_RAM)
#define ZX80_MAX_RAM 0x4000

/* In FLAGS. */
#define ZX80_FLAG_AFTER_KEYWORD 0x01 /* so the next needs no space before it */
#define ZX80_FLAG_KEYWORD_DUE 0x04   /* the cursor is K, not L */
#define ZX80_FLAG_JUMP 0x08          /* PPC holds the line to go to */
#define ZX80_FLAG_NUMBER 0x40        /* the last result was one */
#define ZX80_FLAG_RUNNING 0x80

#define ZX80_FLAGX_NUMBER 0x40 /* INPUT wants one */
#define ZX80_FLAGX_INPUT 0x20  /* the edit line is an answer to INPUT */
#define ZX80_DIRECT 0xFFFE     /* PPC for a command that has no line number */
#define ZX80_NO_ERROR 0xFF     /* in ERR_NR */
#define ZX80_FIRST_COLUMN 33   /* COLUMN and ROW on a clear screen */
#define ZX80_FIRST_ROW 23

/* A line is its number, high byte first, then its codes and NEWLINE. */
#define ZX80_LINE_NUMBER_SIZE 2
#define ZX80_LAST_LINE 9999    /* that can be typed */
#define ZX80_LINE_LIMIT 0x4000 /* a number from here up ends the program */

static inline bool zx80_is_line_number(unsigned number)
{
    return number < ZX80_LINE_LIMIT;
}

#define ZX80_VARIABLES_END 0x80

/* The top three bits of a variable's first byte. The other five are those of its letter. */
enum zx80_variable_kind {
    ZX80_KIND_LONG_NAME = 0x40,
    ZX80_KIND_NUMBER = 0x60,
    ZX80_KIND_STRING = 0x80,
    ZX80_KIND_ARRAY = 0xA0,
    ZX80_KIND_LOOP = 0xE0,
    ZX80_KIND_MASK = 0xE0,
    ZX80_LETTER_MASK = 0x1F,
};

/* The code of the letter that starts a variable's name, from its first byte. */
static inline unsigned zx80_variable_letter(unsigned first)
{
    return (first & ZX80_LETTER_MASK) + ZX80_LETTER_MASK + 1;
}

/* The sizes of whole variables. */
#define ZX80_NUMBER_SIZE 3
#define ZX80_LOOP_SIZE 7

static inline unsigned zx80_array_size(unsigned top)
{
    return 2 + 2 * (top + 1);
}

#endif
