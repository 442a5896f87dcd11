/*
 * The Atari 800XL, in three layers. Each includes only those before it, and its state holds theirs.
 *
 *     hardware/   the chips and the board
 *     firmware/   our OS, fast disk access and the loading of a bare program
 *     monitor/    what watches a run and judges it
 *
 * start.c builds a machine from its media, probe.c tries the user's ROMs out, and family.c presents
 * the machine to the rest of the player.
 */
#ifndef PLAYER_MACHINES_ATARI_ATARI_H
#define PLAYER_MACHINES_ATARI_ATARI_H

#include "player/machines/atari/monitor/monitor.h"

/* The model whose built-in BASIC is on, whatever its media are. */
#define ATARI_WITH_BASIC "800xl-basic"

struct machine *atari_start(const struct machine_setup *setup, struct diag *diag);

/* The same with no seed, and with any ROM taken on trust and no cartridge followed. */
struct atari_monitor *atari_switch_on(const struct machine_setup *setup, struct diag *diag);

/* Reports an OS that the monitor cannot follow, since any verdict would be a guess. */
bool atari_probe_os(struct named_bytes rom, struct diag *diag);

/* All zeros, unless the cartridge is a BASIC that can be followed. */
struct basic_entry atari_probe_basic(struct named_bytes cartridge);

#endif
