/*
 * How long revision C takes on Atari's XL OS, in the CPU's cycles, less what rom.s and CIO really
 * run. The figures are a least-squares fit to its times over generated statements;
 * tests/compare/atari_basic measures how well they do.
 */
#ifndef PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_TIMING_H
#define PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_TIMING_H

#include "common/atari_basic/tokens.h"

enum atari_basic_cost {
    /* Arithmetic. */
    COST_ZERO_RESULT = 376,
    COST_LEADING_ZERO = 99,
    COST_ADD_EXCHANGE = 164,
    COST_ADD = 248,
    COST_ADD_ALIGNED = 139,
    COST_ADD_LEVEL = 99,
    COST_ADD_GAP = 76,
    COST_ADD_CARRY = 128,
    COST_ADD_BORROW = 88,
    COST_ZERO_TIMES = 185,
    COST_TIMES_ZERO = 266,
    COST_MULTIPLY = 1819,
    COST_MULTIPLY_UNIT = 184,
    COST_DIVIDE = 5487,
    COST_DIVIDE_UNIT = 125,
    COST_FROM_WORD = 1666,
    COST_TO_WORD = 283,
    COST_TO_WORD_PAIR = 680,
    COST_FLOOR_PAIR = 17,
    COST_FLOOR_TO_ZERO = 367,

    /* Powers, logarithms and angles, besides their arithmetic. */
    COST_RATIO = 687,
    COST_LOG_SCALE = 495,
    COST_POWER = 4958,
    COST_ROOT_OF_ZERO = 1420,

    /* Numbers as text, and other functions. */
    COST_SPELL = 702,
    COST_PARSE_CHARACTER = 239,
    COST_PARSE = 967,
    COST_SIGN = 84,

    /* Expressions. */
    COST_COMPARE_BYTE = 101,
    COST_VARIABLE = 559,
    COST_NUMBER = 508,
    COST_STRING = 389,
    COST_EXPRESSION = 111,

    /* Variables. */
    COST_ROW_BIT = 37,
    COST_FETCH_ELEMENT = 687,

    /* The tables. */
    COST_MOVE_BYTE = 17,
    COST_PASS_LINE = 63,
    COST_PASS_NEAR_LINE = 14,
    COST_CLEAR_VARIABLE = 139,

    /* Lines, jumps and loops. */
    COST_LEAVE_LINE = 108,
    COST_POP_LOOP = 356,
    COST_POP_CALL = 186,
    COST_ON_TARGET = 28,
    COST_ON_GOSUB = 400,
    COST_ON_GOTO = 122,
    COST_THEN_LINE = 132,
    COST_LOOP_AGAIN = 311,

    /* Printing and reading. */
    COST_PUT_CHARACTER = 106,
    COST_TAB_STOP = 20,
    COST_PRINT_NUMBER = 106,
    COST_PRINT_STRING = 153,
    COST_PRINT_CHANNEL = 107,
    COST_PRINT_SEPARATOR = 28,
    COST_READ_STRING = 1483,
    COST_READ_CHARACTER = 37,
    COST_READ_NUMBER = 429,
    COST_INPUT_ROW = 224,
    COST_DATA_STATEMENT = 93,
    COST_DATA_ITEM = 47,
    COST_DATA_CHARACTER = 37,
    COST_DATA_LINE = 134,

    /* Errors, typed lines and listings. */
    COST_COMMAND_BYTE = 2747,
    COST_COMMAND = 16266,
    COST_LIST_LINE = 1550,
    COST_LIST_BYTE = 359,
};

/* Of each statement, operator and function, besides all that is named above. */
extern const uint16_t atari_statement_cycles[STMT_COUNT];
extern const uint16_t atari_item_cycles[ITEM_COUNT];

#endif
