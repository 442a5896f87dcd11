/*
 * This folder holds what zx80tok and the player's ZX81 must agree on: the memory, the numbers, the
 * grammar, the file and the tape. This header has the memory, which holds in turn the system
 * variables, the program, the screen, the variables, the work space and the stack.
 */
#ifndef COMMON_ZX81_MEMORY_H
#define COMMON_ZX81_MEMORY_H

#define ZX81_ROM_SIZE 0x2000

/* The system variables, by their usual names. All are words unless marked. */
enum zx81_address {
    ZX81_RAM = 0x4000,
    ZX81_ERR_NR = 0x4000, /* byte: the report's code less one */
    ZX81_FLAGS = 0x4001,  /* byte */
    ZX81_ERR_SP = 0x4002,
    ZX81_RAMTOP = 0x4004,
    ZX81_MODE = 0x4006,  /* byte: the cursor */
    ZX81_PPC = 0x4007,   /* the running line */
    ZX81_VERSN = 0x4009, /* byte: a saved file starts here */
    ZX81_E_PPC = 0x400A, /* the line that the listing marks */
    ZX81_D_FILE = 0x400C,
    ZX81_DF_CC = 0x400E, /* where the next character goes */
    ZX81_VARS = 0x4010,
    ZX81_DEST = 0x4012,   /* the variable being assigned */
    ZX81_E_LINE = 0x4014, /* the edit line and work space; a saved file ends here */
    ZX81_CH_ADD = 0x4016, /* the character being interpreted */
    ZX81_X_PTR = 0x4018,  /* the syntax error */
    ZX81_STKBOT = 0x401A, /* the calculator's stack */
    ZX81_STKEND = 0x401C,
    ZX81_BREG = 0x401E,  /* byte */
    ZX81_MEM = 0x401F,   /* the calculator's memory */
    ZX81_DF_SZ = 0x4022, /* byte: rows in the lower part of the screen */
    ZX81_S_TOP = 0x4023, /* the first line of the listing */
    ZX81_LAST_K = 0x4025,
    ZX81_DEBOUNCE = 0x4027, /* byte */
    ZX81_MARGIN = 0x4028,   /* byte: blank lines above the picture; 55 at 50 Hz, 31 at 60 */
    ZX81_NXTLIN = 0x4029,   /* the address of the next line to run */
    ZX81_OLDPPC = 0x402B,   /* where CONT goes */
    ZX81_FLAGX = 0x402D,    /* byte */
    ZX81_STRLEN = 0x402E,
    ZX81_T_ADDR = 0x4030,
    ZX81_SEED = 0x4032,
    ZX81_FRAMES = 0x4034,
    ZX81_COORDS = 0x4036, /* two bytes: x and y of the last PLOT */
    ZX81_PR_CC = 0x4038,  /* byte */
    ZX81_COLUMN = 0x4039, /* byte: counts down along the row; with ROW it is S_POSN */
    ZX81_ROW = 0x403A,    /* byte: rows left */
    ZX81_CDFLAG = 0x403B, /* byte */
    ZX81_PRBUFF = 0x403C, /* 32 bytes and a NEWLINE */
    ZX81_MEMBOT = 0x405D, /* six numbers */
    ZX81_PROGRAM = 0x407D,
};

#define ZX81_SYSTEM_SIZE (ZX81_PROGRAM - ZX81_VERSN) /* as saved */
#define ZX81_MAX_RAM 0x4000

/* In CDFLAG. */
#define ZX81_SLOW_WANTED 0x40
#define ZX81_SLOW_NOW 0x80

#define ZX81_NO_ERROR 0xFF /* in ERR_NR */

/* The display file is a NEWLINE, then each row and a NEWLINE. A row may be short. */
#define ZX81_COLUMNS 32
#define ZX81_ROWS 24
#define ZX81_FULL_DISPLAY_SIZE (1 + ZX81_ROWS * (ZX81_COLUMNS + 1))
#define ZX81_FULL_DISPLAY_RAMTOP 0x4D00 /* with less memory, CLS leaves the rows empty */

/* A line is its number, high byte first, the length of the rest, its codes and NEWLINE. */
#define ZX81_LINE_HEAD_SIZE 4
#define ZX81_LAST_LINE 9999    /* that can be typed */
#define ZX81_LINE_LIMIT 0x4000 /* a number from here up ends the program */

#define ZX81_VARIABLES_END 0x80

#endif
