/* What lies where in an Atari. */
#ifndef ACTIONC_PROOF_MEMORY_H
#define ACTIONC_PROOF_MEMORY_H

#include "common/proof/lookalike.h"

extern const struct known_address atari_known_addresses[];

/* Why no program would use the address, whatever else it does; or NULL. */
const char *atari_address_fault(unsigned address, bool is_write);

#endif
