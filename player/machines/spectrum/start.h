/* The ZX Spectrum 48K and the Timex 2068: hardware/, then firmware/, then monitor/, then this. */
#ifndef PLAYER_MACHINES_SPECTRUM_START_H
#define PLAYER_MACHINES_SPECTRUM_START_H

#include "player/machine/machine.h"

/* For `family.start`. */
struct machine *spectrum_start(const struct machine_setup *setup, struct diag *diag);

#endif
