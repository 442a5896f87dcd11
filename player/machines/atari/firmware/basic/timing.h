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
    COST_ZERO_RESULT = 357,
    COST_LEADING_ZERO = 92,
    COST_ADD_EXCHANGE = 162,
    COST_ADD = 337,
    COST_ADD_ALIGNED = 136,
    COST_ADD_LEVEL = 93,
    COST_ADD_GAP = 76,
    COST_ADD_CARRY = 123,
    COST_ADD_BORROW = 94,
    COST_ZERO_TIMES = 102,
    COST_TIMES_ZERO = 191,
    COST_MULTIPLY = 1744,
    COST_MULTIPLY_UNIT = 184,
    COST_DIVIDE = 5407,
    COST_DIVIDE_UNIT = 125,
    COST_FROM_WORD = 1623,
    COST_TO_WORD = 266,
    COST_TO_WORD_PAIR = 681,
    COST_FLOOR_PAIR = 22,
    COST_FLOOR_TO_ZERO = 364,

    /* Powers, logarithms and angles, besides their arithmetic. */
    COST_RATIO = 521,
    COST_LOG_SCALE = 826,
    COST_POWER = 4784,
    COST_ROOT_OF_ZERO = 1256,

    /* Numbers as text, and other functions. */
    COST_SPELL = 708,
    COST_PARSE_CHARACTER = 239,
    COST_PARSE = 709,
    COST_SIGN = 80,

    /* Expressions. */
    COST_COMPARE_BYTE = 101,
    COST_VARIABLE = 557,
    COST_NUMBER = 505,
    COST_STRING = 389,
    COST_EXPRESSION = 129,

    /* Variables. */
    COST_ROW_BIT = 37,
    COST_FETCH_ELEMENT = 687,

    /* The tables. */
    COST_MOVE_BYTE = 18,
    COST_PASS_LINE = 63,
    COST_PASS_NEAR_LINE = 14,
    COST_CLEAR_VARIABLE = 139,

    /* Lines, jumps and loops. */
    COST_LEAVE_LINE = 102,
    COST_POP_LOOP = 429,
    COST_POP_CALL = 232,
    COST_ON_TARGET = 30,
    COST_ON_GOSUB = 339,
    COST_ON_GOTO = 112,
    COST_THEN_LINE = 123,
    COST_LOOP_AGAIN = 238,

    /* Printing and reading. */
    COST_PUT_CHARACTER = 106,
    COST_TAB_STOP = 17,
    COST_PRINT_NUMBER = 90,
    COST_PRINT_STRING = 137,
    COST_PRINT_CHANNEL = 104,
    COST_PRINT_SEPARATOR = 26,
    COST_READ_STRING = 794,
    COST_READ_CHARACTER = 38,
    COST_INPUT_ROW = 227,
    COST_DATA_STATEMENT = 92,
    COST_DATA_ITEM = 51,
    COST_DATA_CHARACTER = 36,
    COST_DATA_LINE = 137,

    /* Errors, typed lines and listings. */
    COST_COMMAND_BYTE = 2717,
    COST_COMMAND = 15875,
    COST_LIST_LINE = 1295,
    COST_LIST_BYTE = 363,
};

/* Of each statement, operator and function, besides all that is named above. */
extern const uint16_t atari_statement_cycles[STMT_COUNT];
extern const uint16_t atari_item_cycles[ITEM_COUNT];

#endif
