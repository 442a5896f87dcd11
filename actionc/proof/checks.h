/* The parts of the proofreader, a file each. */
#ifndef ACTIONC_PROOF_CHECKS_H
#define ACTIONC_PROOF_CHECKS_H

#include "actionc/proof/proofread.h"
#include "common/text/vocabulary.h"

/* What the search for slips keeps from one error to the next. The first field must be set. */
struct mender {
    struct proof *proof;

    VEC(struct edit) mends; /* found so far, in the listing's order */
    size_t errors_left;     /* with those made */
    size_t searches;
};

/* For report.after_error; the context is a mender. */
void mend_error(void *context, struct span span);

struct token;

/* What blocks.c knows of the code block so far. */
struct block {
    size_t instructions;
    unsigned operands; /* bytes still to come */
    const char *suspect;
    unsigned opcode; /* that it ends */
    bool is_data;
};

void block_take(struct proof *proof, struct block *block, const struct token *last,
                const struct token *token);

/* What names.c has gathered. All zeros is nothing. */
struct names {
    struct vocabulary all;
    VEC(struct edit) odd;
    struct letter {
        size_t uses;
        size_t operand; /* the place of the last use, if a number could stand there; or 0 */
    } letters['z' - 'A' + 1];
};

void names_take(struct names *names, const struct token *last, const struct token *token,
                size_t at);
void names_finish(struct proof *proof, struct names *names, bool has_parsed);

/* It needs only the text, and passes each token to the two above. */
void check_words(struct proof *proof);

/* These need a program without errors. */
void check_connectives(struct proof *proof, const struct program *program);
void check_constants(struct proof *proof, const struct program *program);
void check_unset(struct proof *proof, const struct program *program);

#endif
