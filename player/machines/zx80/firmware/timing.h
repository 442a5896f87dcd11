/*
 * How long the original takes, in T-states. The figures are a least-squares fit to its times over
 * generated programs; tests/compare/zx80 measures how well they do.
 */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_TIMING_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_TIMING_H

#include "player/machines/zx80/core/zx80.h"

enum cost {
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

static inline void spend(struct zx80 *m, enum cost cost, unsigned times)
{
    m->cpu.clock += (unsigned)cost * times;
}

#endif
