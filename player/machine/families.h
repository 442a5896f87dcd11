#ifndef PLAYER_MACHINE_FAMILIES_H
#define PLAYER_MACHINE_FAMILIES_H

#include "player/machine/machine.h"

/* Ends with NULL. The first to recognise a file gets it, so the surest signatures come first. */
extern const struct family *const families[];

#endif
