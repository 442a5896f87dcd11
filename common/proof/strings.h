/* What can be doubted in a string, whatever the machine. */
#ifndef COMMON_PROOF_STRINGS_H
#define COMMON_PROOF_STRINGS_H

#include "common/proof/proof.h"

/* Looks through the text between two quotes of the listing. */
void strings_check(struct proof *proof, size_t start, size_t end);

#endif
