/* Atari BASIC's part of the proofreader. common/proof has the rest. */
#ifndef ATARITOK_PROOF_PROOFREAD_H
#define ATARITOK_PROOF_PROOFREAD_H

#include "ataritok/basic/program.h"
#include "common/proof/basic/checks.h"

/* Only `basic.proof` must be set. */
struct atari_proof {
    struct basic_proof basic;
    uint32_t variables[ATARI_NAME_LIMIT]; /* by token: the index in `basic`, plus one */
};

/* words.c: adds a line that the machine takes to those that the checks will see. */
void ataritok_add_words(struct atari_proof *proof, const struct parsed_line *line,
                        const struct atari_names *names);

/*
 * Runs the checks, and releases the memory. Where line codes vouch for the text, no correction is
 * more than a guess.
 */
void ataritok_proofread(struct atari_proof *atari, const struct tokenized_program *program);

extern const struct typeface ataritok_typeface;

#endif
