/* Watching Sinclair's 4K ROM as it runs on the Z80. Only LOAD is ever done for it. */
#ifndef PLAYER_MACHINES_ZX80_ORIGINAL_H
#define PLAYER_MACHINES_ZX80_ORIGINAL_H

#include "player/machines/zx80/core/zx80.h"

/* `rom` is ZX80_ROM_SIZE bytes. */
void zx80_original_install(struct zx80 *m, const uint8_t *rom);

/* For each trap. */
void zx80_original_notice(struct zx80 *m);

/* Appends a program that asks, prints and fails. */
void zx80_original_write_probe(struct buf *file);

/* For a machine that has started that program: whether all of it is seen as it should be. */
bool zx80_original_passes_probe(struct zx80 *m);

#endif
