/* The PRINT statement. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_PRINT_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_PRINT_H

#include "player/machines/zx80/firmware/expression.h"
#include "player/machines/zx80/firmware/pen.h"

/* Each goes on to the next item's expression, or the end of the statement. */
void zx80_print_start(struct zx80 *m);
void zx80_print_item(struct zx80 *m, const struct outcome *item);

/* Keeps what the pen has written, or else drops it and sets report 5. */
void zx80_print_finish(struct zx80 *m, struct pen pen, bool was_written);

#endif
