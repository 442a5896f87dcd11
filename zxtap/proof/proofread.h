/* The proofreader's knowledge of the Spectrum. common/proof/basic has the checks of any BASIC. */
#ifndef ZXTAP_PROOF_PROOFREAD_H
#define ZXTAP_PROOF_PROOFREAD_H

#include "common/proof/basic/checks.h"
#include "zxtap/program/program.h"

#define SPECTRUM_PROOF_WARNINGS BASIC_PROOF_WARNINGS, W_OUT_OF_DATA
#define GRAPHIC_SIZE 8 /* bytes of a user-defined graphic */

/* Checks a program that was built with a proof. */
void zxtap_proofread(const struct zxtap_program *program);

struct typeface zxtap_typeface(const struct tokenizer *tokenizer);
bool zxtap_spell_keys(enum key_mode mode, const char *keys, struct buf *out);

/* The checks that are the Spectrum's own, a file each. */
void zxtap_check_data(struct basic_proof *basic);
void zxtap_check_constants(struct basic_proof *basic);
void zxtap_check_graphics(struct basic_proof *basic);

#endif
