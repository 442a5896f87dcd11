/* The checks that are the Spectrum's own, a file each. */
#ifndef ZXTAP_PROOF_CHECKS_H
#define ZXTAP_PROOF_CHECKS_H

#include "common/proof/basic/checks.h"

#define GRAPHIC_SIZE 8 /* bytes of a user-defined graphic */

void check_data(struct basic_proof *basic);
void check_zx81(struct basic_proof *basic);
void check_ranges(struct basic_proof *basic);
void check_graphics(struct basic_proof *basic);

extern const struct memory_map spectrum_memory_map;

#endif
