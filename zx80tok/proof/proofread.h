/* The proofreader's knowledge of the ZX80. */
#ifndef ZX80TOK_PROOF_PROOFREAD_H
#define ZX80TOK_PROOF_PROOFREAD_H

#include "common/proof/basic/checks.h"
#include "common/proof/proof.h"
#include "zx80tok/basic/lexer.h"
#include "zx80tok/basic/program.h"

/* Checks the program that the proofreader's listing has given. */
void zx80_proofread_program(struct proof *proof, const struct dialect *dialect,
                            const struct program *program);

/* Part of that: strings that hold the letters of the graphics' keys. */
void proofread_graphics(struct basic_proof *basic);

struct typeface zx80_typeface(const struct dialect *dialect);
bool zx80_spell_keys(enum key_mode mode, const char *pressed, struct buf *out);

#endif
