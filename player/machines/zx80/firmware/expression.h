/*
 * Expressions. What is pending lies on the Z80's stack and not on C's, so that evaluation can stop
 * for USR or the end of a frame, and go on later.
 *
 * As on the original, an error stops nothing until the line ends. An unknown variable counts as the
 * value before it, so GO TO Q reports 2/0.
 */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_EXPRESSION_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_EXPRESSION_H

#include "player/machines/zx80/firmware/basic.h"

/* What an expression is wanted for. */
enum purpose {
    FOR_PRINT = 1,
    FOR_IF,
    FOR_LET,
    FOR_ELEMENT, /* the subscript of what LET sets */
    FOR_START,
    FOR_LIMIT,
    FOR_DIM,
    FOR_ADDRESS,
    FOR_BYTE,
    FOR_GO_TO,
    FOR_GO_SUB,
    FOR_RUN,
    FOR_LIST,
    FOR_SEED,
    PURPOSE_COUNT,
};

struct outcome {
    enum purpose purpose;
    uint16_t kept; /* as given to zx80_start_expression() */
    uint16_t value;
    bool is_string;
};

/* Arranges for the expression at the cursor to be evaluated next. */
void zx80_start_expression(struct zx80 *m, enum purpose purpose, unsigned kept);

/* Goes on from PLACE_OPERAND, or after USR. False if it has to stop before the end. */
bool zx80_evaluate(struct zx80 *m, uint32_t until, struct outcome *outcome);

/* Reads the digits at the cursor. */
uint16_t zx80_read_constant(struct zx80 *m);

/* Moves the cursor past the string whose opening quote it is at. */
void zx80_skip_literal(struct zx80 *m);

#endif
