/* The time from power on until the program starts, and what can go wrong in it. */
#ifndef PLAYER_MACHINES_ATARI_BOOT_H
#define PLAYER_MACHINES_ATARI_BOOT_H

#include "player/machines/atari/atari.h"

/* Runs a machine that has just been switched on until its media have loaded, or have failed to. */
void atari_boot(struct atari *atari);

/* A program that uses all that the monitor watches in an OS. */
extern const struct bytes atari_probe;

/* For a machine that has booted with that: what its OS does not do as expected, or NULL. */
const char *atari_probe_fault(struct atari *atari);

#endif
