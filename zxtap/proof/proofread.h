/* The proofreader's knowledge of the Spectrum. */
#ifndef ZXTAP_PROOF_PROOFREAD_H
#define ZXTAP_PROOF_PROOFREAD_H

#include "common/proof/proof.h"
#include "zxtap/listing/builder.h"

#define SPECTRUM_PROOF_WARNINGS BASIC_PROOF_WARNINGS, W_OUT_OF_DATA

/* Checks a program whose lines are tokenized. */
void proofread_program(struct builder *b);

struct typeface spectrum_typeface(const struct tokenizer *tokenizer);
bool spectrum_spell_keys(enum key_mode mode, const char *keys, struct buf *out);

#endif
