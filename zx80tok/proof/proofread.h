/* The proofreader's knowledge of the ZX80: its codes, its memory, its graphics and its letters. */
#ifndef ZX80TOK_PROOF_PROOFREAD_H
#define ZX80TOK_PROOF_PROOFREAD_H

#include "common/proof/basic/checks.h"
#include "common/proof/proof.h"
#include "zx80tok/basic/program.h"

/* Checks the program that the proofreader's listing has given. */
void zx80tok_proofread(struct proof *proof, const struct zx80_dialect *dialect,
                       const struct zx80_program *program);

/* One of those checks: it finds strings that hold the letters of the graphics' keys. */
void zx80tok_check_graphics(struct basic_proof *basic);

struct typeface zx80tok_typeface(const struct zx80_dialect *dialect);
bool zx80tok_spell_keys(enum key_mode mode, const char *pressed, struct buf *out);

#endif
