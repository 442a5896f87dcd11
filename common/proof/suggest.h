/* The proofreader's doubts as an errata file. */
#ifndef COMMON_PROOF_SUGGEST_H
#define COMMON_PROOF_SUGGEST_H

#include "common/proof/proof.h"

/* The doubts must be in the listing's order. Guesses are written as comments. */
void suggest_errata(const struct proof *proof, struct buf *out);

#endif
