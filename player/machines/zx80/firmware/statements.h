/*
 * The statements. Each runs in steps: a step ends the statement, or asks for an expression and
 * names the purpose for which the next step will get its value.
 */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_STATEMENTS_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_STATEMENTS_H

#include "player/machines/zx80/firmware/expression.h"

/* PLACE_STATEMENT. */
void zx80_start_statement(struct zx80 *m);
void zx80_continue_statement(struct zx80 *m, const struct outcome *outcome);

#endif
