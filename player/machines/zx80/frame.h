/* Running the ZX80, on either firmware. */
#ifndef PLAYER_MACHINES_ZX80_FRAME_H
#define PLAYER_MACHINES_ZX80_FRAME_H

#include "player/machines/zx80/core/zx80.h"

void zx80_run_frame(struct zx80 *m);

/* The same, but it ends the frame early as soon as a command or machine code starts. */
void zx80_run_editor_frame(struct zx80 *m);

#endif
