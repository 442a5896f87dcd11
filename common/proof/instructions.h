/* What magazines printed for characters that they could not print: (ig8:3*g3), {3 SPACES}. */
#ifndef COMMON_PROOF_INSTRUCTIONS_H
#define COMMON_PROOF_INSTRUCTIONS_H

#include "common/proof/proof.h"

/* Questions the bracket at `at`, in a string that ends at `end`. Returns whether it is one. */
bool instruction_check(struct proof *proof, size_t at, size_t end);

#endif
