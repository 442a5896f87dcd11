/* The proofreader's knowledge of ACTION! and the Atari. It does not look into INCLUDEd files. */
#ifndef ACTIONC_PROOF_PROOFREAD_H
#define ACTIONC_PROOF_PROOFREAD_H

#include "actionc/base/report.h"
#include "actionc/tree/tree.h"
#include "common/proof/proof.h"

#define ACTION_PROOF_WARNINGS PROOF_WARNINGS, W_AND_OR

/*
 * parse_program(), with a note on each error that a slip explains, and then the checks. The
 * proofreader's language must be action_language().
 */
void proofread_parse(struct proof *proof, struct report *report, const char *path,
                     struct arguments include_folders, struct program *program);

extern const struct typeface atari_typeface;
extern const struct proof_builder action_proof_builder;

#endif
