/*
 * The Atari 800XL, in three layers. Each includes only those before it, and its state holds theirs.
 *
 *     hardware/   the chips and the board
 *     firmware/   our OS, fast disk access and the loading of a bare program
 *     monitor/    what watches a run and judges it
 *
 * start.c builds a machine from its media, and family.c presents it to the rest of the player.
 */
#ifndef PLAYER_MACHINES_ATARI_ATARI_H
#define PLAYER_MACHINES_ATARI_ATARI_H

#include "player/machines/atari/monitor/monitor.h"

struct machine *atari_start(const struct machine_setup *setup, struct diag *diag);

/* The same with no seed, and with any ROM taken on trust. */
struct atari_monitor *atari_switch_on(const struct machine_setup *setup, struct diag *diag);

#endif
