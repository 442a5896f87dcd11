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
    COST_ZERO_RESULT = 50,
    COST_LEADING_ZERO = 50,
    COST_ADD_EXCHANGE = 50,
    COST_ADD = 50,
    COST_ADD_ALIGNED = 50,
    COST_ADD_LEVEL = 50,
    COST_ADD_GAP = 50,
    COST_ADD_CARRY = 50,
    COST_ADD_BORROW = 50,
    COST_SUBTRACT = 50,
    COST_ZERO_TIMES = 50,
    COST_TIMES_ZERO = 50,
    COST_MULTIPLY = 50,
    COST_MULTIPLY_UNIT = 50,
    COST_DIVIDE = 50,
    COST_DIVIDE_UNIT = 50,
    COST_FROM_WORD = 50,
    COST_TO_WORD = 50,
    COST_TO_WORD_PAIR = 50,
    COST_FLOOR_PAIR = 50,
    COST_FLOOR_NEGATIVE = 50,
    COST_FLOOR_TO_ZERO = 50,

    /* Powers, logarithms and angles, besides their arithmetic. */
    COST_TERM = 50,
    COST_RATIO = 50,
    COST_EXP_WHOLE = 50,
    COST_LOG_SCALE = 50,
    COST_POWER = 50,
    COST_ROOT_OF_ZERO = 50,
    COST_ROOT_ROUND = 50,
    COST_SINE_REDUCE = 50,
    COST_SINE_REFLECT = 50,

    /* Numbers as text, and other functions. */
    COST_SPELL_ZERO = 50,
    COST_SPELL = 50,
    COST_SPELL_CHARACTER = 50,
    COST_PARSE_CHARACTER = 50,
    COST_PARSE_ZERO = 50,
    COST_PARSE_EVEN = 50,
    COST_PARSE_ODD = 50,
    COST_USR_ARGUMENT = 50,
    COST_SIGN = 50,

    /* Expressions. */
    COST_TRUE = 50,
    COST_COMPARE_BYTE = 50,
    COST_VARIABLE = 50,
    COST_NUMBER = 50,
    COST_STRING = 50,
    COST_EXPRESSION = 50,

    /* Variables. */
    COST_ROW_BIT = 50,
    COST_ASSIGN_ELEMENT = 50,
    COST_COPY_BYTE = 50,

    /* The tables. */
    COST_MOVE_BYTE = 50,
    COST_PASS_LINE = 50,
    COST_PASS_NEAR_LINE = 50,
    COST_CLEAR_VARIABLE = 50,

    /* Lines, jumps and loops. */
    COST_ENTER_LINE = 50,
    COST_LEAVE_LINE = 50,
    COST_POP_LOOP = 50,
    COST_POP_CALL = 50,
    COST_ON_TARGET = 50,
    COST_ON_GOSUB = 50,
    COST_ON_GOTO = 50,
    COST_THEN_LINE = 50,
    COST_LOOP_AGAIN = 50,

    /* Printing and reading. */
    COST_PUT_CHARACTER = 50,
    COST_TAB_STOP = 50,
    COST_PRINT_NUMBER = 50,
    COST_PRINT_STRING = 50,
    COST_PRINT_CHANNEL = 50,
    COST_PRINT_SEPARATOR = 50,
    COST_READ_STRING = 50,
    COST_READ_CHARACTER = 50,
    COST_READ_NUMBER = 50,
    COST_INPUT_ROW = 50,
    COST_DATA_STATEMENT = 50,
    COST_DATA_ITEM = 50,
    COST_DATA_CHARACTER = 50,
    COST_DATA_LINE = 50,

    /* Errors, typed lines and listings. */
    COST_COMMAND = 50,
    COST_COMMAND_CHARACTER = 50,
    COST_TRAP = 50,
    COST_LIST_CHARACTER = 50,
    COST_LIST_LINE = 50,
};

/* Of each statement, operator and function, besides all that is named above. */
extern const uint16_t atari_statement_cycles[STMT_COUNT];
extern const uint16_t atari_item_cycles[ITEM_COUNT];

#endif
