/* The variables area. Each `name` is the address of a name in a line. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_VARIABLES_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_VARIABLES_H

#include "player/machines/zx80/firmware/basic.h"

/* A FOR variable holds three words. */
#define LOOP_LIMIT 2
#define LOOP_LINE 4

/* The address of the value of a number, string or array; or 0. An array's starts with its top. */
unsigned zx80_find_variable(struct zx80 *m, unsigned name);

/* The address of an array's element; or 0 after report 2 or 3. */
unsigned zx80_find_element(struct zx80 *m, unsigned name, unsigned subscript);

/* Returns the address of the value, or 0. `depth` is as for zx80_fits(). */
unsigned zx80_assign_number(struct zx80 *m, unsigned name, unsigned value, unsigned depth);
void zx80_assign_string(struct zx80 *m, unsigned name, unsigned text);

/* Whether the one-letter number at this address has been a FOR variable; and makes it one. */
bool zx80_is_loop(const struct zx80 *m, unsigned value);
void zx80_make_loop(struct zx80 *m, unsigned value);

void zx80_make_array(struct zx80 *m, unsigned name, unsigned top);
void zx80_clear_variables(struct zx80 *m);

#endif
