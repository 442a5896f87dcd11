/* Reading the variables that a ZX80 has stored. */
#ifndef COMMON_ZX80_VARIABLE_H
#define COMMON_ZX80_VARIABLE_H

#include "common/base/memory.h"
#include "common/zx80/memory.h"

/* Takes the first variable off `rest`. False if no whole one stands there. */
bool zx80_take_variable(struct bytes *rest, struct bytes *variable);

/* Appends text such as `A$ = "YES"` or `B(2) = 0, 5, 0`. Long values are cut. */
void zx80_describe_variable(struct bytes variable, struct buf *text);

#endif
