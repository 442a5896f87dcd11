/*
 * How long the original takes, in T-states. The figures are a least-squares fit to its times over
 * generated programs; tests/compare/zx80 measures how well they do.
 */
#ifndef PLAYER_ZX80_FIRMWARE_TIMING_H
#define PLAYER_ZX80_FIRMWARE_TIMING_H

#include "player/zx80/zx80.h"

enum cost {
    /* Lines. */
    COST_LINE = 2000,
    COST_JUMP = 200,
    COST_LINE_PASSED = 200,
    COST_BYTE_PASSED = 21,
    COST_CODE_SKIPPED = 60,
    COST_SPACE = 60,

    /* Statements, beyond COST_LINE and their expressions. */
    COST_CLEAR = 500,
    COST_DIM = 500,
    COST_FOR = 500,
    COST_GO_SUB = 200,
    COST_IF = 200,
    COST_LET = 500,
    COST_NEXT = 500,
    COST_POKE = 200,
    COST_PRINT = 100,
    COST_ONE_NUMBER = 200,

    /* Expressions. */
    COST_EXPRESSION = 300,
    COST_CONSTANT = 300,
    COST_DIGIT = 200,
    COST_LITERAL = 200,
    COST_NAME = 500,
    COST_NAME_CODE = 100,
    COST_TARGET_CODE = 200,
    COST_BRACKET = 300,
    COST_SUBSCRIPT = 300,
    COST_PREFIX = 200,
    COST_OPERATOR = 400,
    COST_MULTIPLY = 900,
    COST_DIVIDE = 1200,
    COST_FUNCTION = 900,
    COST_FUNCTION_PASSED = 200,
    COST_RANDOM = 2000,
    COST_STRING_BYTE = 50,

    /* Memory. */
    COST_LOOK_UP = 300,
    COST_VARIABLE_PASSED = 200,
    COST_NAME_PASSED = 50,
    COST_MOVE = 800,
    COST_BYTE_MOVED = 21,

    /* The screen and the editor. */
    COST_ITEM = 300,
    COST_GLYPH = 250,
    COST_NUMBER = 500,
    COST_COUNTED = 30,
    COST_TOKEN = 300,
    COST_TOKEN_PASSED = 100,
    COST_LISTED = 150,
    COST_ROW_ADDED = 26,
    COST_CHECKED = 400,
    COST_KEY = 1500,
};

static inline void spend(struct zx80 *m, enum cost cost, unsigned times)
{
    m->cpu.clock += (unsigned)cost * times;
}

#endif
