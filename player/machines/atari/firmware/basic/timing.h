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
    COST_ZERO_RESULT = 371,
    COST_LEADING_ZERO = 93,
    COST_ADD_EXCHANGE = 163,
    COST_ADD = 309,
    COST_ADD_ALIGNED = 133,
    COST_ADD_LEVEL = 100,
    COST_ADD_GAP = 79,
    COST_ADD_CARRY = 125,
    COST_ADD_BORROW = 82,
    COST_ZERO_TIMES = 155,
    COST_TIMES_ZERO = 244,
    COST_MULTIPLY = 1794,
    COST_MULTIPLY_UNIT = 184,
    COST_DIVIDE = 5450,
    COST_DIVIDE_UNIT = 125,
    COST_FROM_WORD = 2032,
    COST_TO_WORD = 261,
    COST_TO_WORD_PAIR = 679,
    COST_FLOOR_PAIR = 16,
    COST_FLOOR_TO_ZERO = 403,

    /* Powers, logarithms and angles, besides their arithmetic. */
    COST_RATIO = 893,
    COST_LOG_SCALE = 502,
    COST_POWER = 3987,
    COST_ROOT_OF_ZERO = 1602,

    /* Numbers as text, and other functions. */
    COST_SPELL = 704,
    COST_PARSE_CHARACTER = 239,
    COST_PARSE = 1074,
    COST_SIGN = 80,

    /* Expressions. */
    COST_COMPARE_BYTE = 101,
    COST_VARIABLE = 692,
    COST_NUMBER = 641,
    COST_STRING = 521,

    /* Variables. */
    COST_ROW_BIT = 38,
    COST_FETCH_ELEMENT = 683,

    /* The tables. */
    COST_MOVE = 434,
    COST_MOVE_BYTE = 18,
    COST_PASS_LINE = 63,
    COST_PASS_NEAR_LINE = 14,
    COST_CLEAR_VARIABLE = 136,

    /* Lines, jumps and loops. */
    COST_LEAVE_LINE = 112,
    COST_POP_LOOP = 357,
    COST_POP_CALL = 191,
    COST_ON_TARGET = 28,
    COST_ON_GOSUB = 406,
    COST_ON_GOTO = 128,
    COST_THEN_LINE = 136,
    COST_LOOP_AGAIN = 318,

    /* Printing and reading. */
    COST_PUT_CHARACTER = 104,
    COST_TAB_STOP = 19,
    COST_PRINT_NUMBER = 85,
    COST_PRINT_STRING = 136,
    COST_PRINT_CHANNEL = 110,
    COST_PRINT_SEPARATOR = 28,
    COST_READ_STRING = 1480,
    COST_READ_CHARACTER = 38,
    COST_READ_NUMBER = 320,
    COST_INPUT_ROW = 223,
    COST_DATA_STATEMENT = 92,
    COST_DATA_ITEM = 47,
    COST_DATA_CHARACTER = 36,
    COST_DATA_LINE = 135,

    /* Errors, typed lines and listings. */
    COST_COMMAND_BYTE = 2736,
    COST_COMMAND = 15240,
    COST_TRAP = 163,
    COST_LIST_LINE = 864,
    COST_LIST_BYTE = 372,
};

/* Of each statement, operator and function, besides all that is named above. */
extern const uint16_t atari_statement_cycles[STMT_COUNT];
extern const uint16_t atari_item_cycles[ITEM_COUNT];

#endif
