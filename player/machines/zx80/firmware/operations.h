/* What the operators and functions do. A string is the address of its text, which a quote ends. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_OPERATIONS_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_OPERATIONS_H

#include "common/zx80/syntax.h"
#include "player/machines/zx80/firmware/basic.h"

/* May set report 6. */
uint16_t zx80_operate(struct zx80 *m, unsigned token, int16_t left, int16_t right);
uint16_t zx80_compare_strings(struct zx80 *m, unsigned token, unsigned left, unsigned right);

/* Any but USR. */
uint16_t zx80_apply(struct zx80 *m, enum zx80_function function, uint16_t argument);

#endif
