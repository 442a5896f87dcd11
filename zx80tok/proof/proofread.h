/* Lends a program to the proofreader, and draws it for the proof sheet. */
#ifndef ZX80TOK_PROOF_PROOFREAD_H
#define ZX80TOK_PROOF_PROOFREAD_H

#include "zx80tok/basic/program.h"

/* Checks the program that the proofreader's listing has given. */
void zx80tok_proofread(struct proof *proof, const struct zx80_dialect *dialect,
                       const struct zx80_program *program);

/* For a machine's own checks: what they are checking. */
const struct zx80_dialect *zx80tok_dialect_of(const struct basic_proof *basic);
const struct zx80_program *zx80tok_program_of(const struct basic_proof *basic);

struct typeface zx80tok_typeface(const struct zx80_dialect *dialect);

#endif
