/*
 * The Sinclair ZX81, and the Timex Sinclair 1000. It runs as the ZX80 does, by the code in ../zx80.
 * Here hardware/ adds SLOW mode's circuit, monitor/ what else there is to watch, and firmware/ is
 * our 8K BASIC.
 */
#ifndef PLAYER_MACHINES_ZX81_START_H
#define PLAYER_MACHINES_ZX81_START_H

#include "player/machine/machine.h"

/* For `struct family`. */
struct machine *zx81_start(const struct machine_setup *setup, struct diag *diag);

#endif
