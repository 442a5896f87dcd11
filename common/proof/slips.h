/* The search for one small change that makes faulty text parse. */
#ifndef COMMON_PROOF_SLIPS_H
#define COMMON_PROOF_SLIPS_H

#include "common/proof/proof.h"

/* Offsets are into `text`, which is the listing or a copy of part of it. */
struct slip_search {
    const char *text;
    size_t len;
    size_t from, to;  /* where the change may be */
    size_t error;     /* where the parser stopped */
    const char *lost; /* the brackets and quotes that the text is short of */
    size_t most_trials;
    size_t trial_cost; /* for proof_afford(), unless the judge counts its own */

    /* How much is still wrong after the edit: 0 for nothing, SIZE_MAX if it does not help. */
    size_t (*judge)(void *context, struct edit edit);
    void *context;
};

/* `with` is NULL in an edit that was not found. */
struct slip {
    struct edit best;
    size_t still_wrong;
    struct edit other; /* parses too, and is about as likely */
};

struct slip slips_find(struct proof *proof, const struct slip_search *search);

/* Notes a slip, whose offsets count from `base` in the listing. */
void slips_note(struct proof *proof, size_t base, const struct slip *slip);

#endif
