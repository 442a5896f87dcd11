/* Switching the ZX80 on, and doing what its owner would: LOAD, and then RUN. */
#ifndef PLAYER_MACHINES_ZX80_START_H
#define PLAYER_MACHINES_ZX80_START_H

#include "player/machines/zx80/core/zx80.h"

/* For `family.start`. */
struct machine *zx80_start(const struct machine_setup *setup, struct diag *diag);

#endif
