/* How to start a ZX80 file, which does not say so itself. */
#ifndef PLAYER_MACHINES_ZX80_LAUNCH_H
#define PLAYER_MACHINES_ZX80_LAUNCH_H

#include "common/zx80/image.h"

/*
 * Whether any saved variable is one that the program does not set before it uses it, going down
 * the listing. RUN would erase it. The rest are left over from a run, and only waste memory.
 */
bool zx80_needs_its_variables(const struct zx80_image *image);

/* Whether its first line starts with an opcode, which the Z80 runs as it draws the listing. */
bool zx80_starts_itself(const struct zx80_image *image);

#endif
