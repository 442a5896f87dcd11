/* What the proofreader knows of the Atari, whichever language a listing is in. */
#ifndef COMMON_PROOF_ATARI_H
#define COMMON_PROOF_ATARI_H

#include "common/proof/lookalike.h"

/* The width of a listing on the screen, beside its usual margin of two. */
#define ATARI_LISTING_COLUMNS 38

/* The OS variables and chip registers that listings use, the commonest first. */
extern const struct known_address atari_known_addresses[];

/* Why no program would use the address, whatever else it does; or NULL. */
const char *atari_address_fault(unsigned address, bool is_write);

/* For `struct proof_builder`. */
bool atari_spell_keys(enum key_mode mode, const char *keys, struct buf *out);

/* Appends the cells that show these ATASCII codes. */
void atari_add_tiles(struct tiles *tiles, struct bytes codes);

#endif
