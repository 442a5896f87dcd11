/* The Z80, and what is wired to it. */
#ifndef PLAYER_MACHINES_ZX80_CORE_BOARD_H
#define PLAYER_MACHINES_ZX80_CORE_BOARD_H

#include "player/machines/zx80/core/zx80.h"

/*
 * Runs until the CPU's clock reaches `until`. Returns true early at an address in `traps`, and when
 * machine code takes over from the firmware's wait for a key.
 */
bool zx80_run_cpu(struct zx80 *m, uint32_t until);

/* The keys that whoever is running would find down. */
uint64_t zx80_keys_down(struct zx80 *m);

/* Copies memory to the tape, as SAVE does; and back, as LOAD does. */
void zx80_save_tape(struct zx80 *m);
void zx80_load_tape(struct zx80 *m);

/* Whether a Z80 that has come to this address would run on through unused RAM. */
bool zx80_is_empty(const struct zx80 *m, uint16_t address);

#endif
