/* The parts of the proofreader, a file each. */
#ifndef ACTIONC_PROOF_CHECKS_H
#define ACTIONC_PROOF_CHECKS_H

#include "actionc/proof/proofread.h"

/* What the search for slips keeps from one error to the next. The first field must be set. */
struct mender {
    struct proof *proof;

    VEC(struct edit) mends; /* found so far, in the listing's order */
    size_t errors_left;     /* with those made */
    size_t searches;
};

/* For report.after_error; the context is a mender. */
void mend_error(void *context, struct span span);

/* It needs only the text. */
void check_words(struct proof *proof);

/* These need a program without errors. */
void check_connectives(struct proof *proof, const struct program *program);
void check_constants(struct proof *proof, const struct program *program);
void check_unset(struct proof *proof, const struct program *program);

#endif
