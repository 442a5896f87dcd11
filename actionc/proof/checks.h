/* The parts of the proofreader, a file each. */
#ifndef ACTIONC_PROOF_CHECKS_H
#define ACTIONC_PROOF_CHECKS_H

#include "actionc/proof/proofread.h"
#include "common/text/text.h"

/* Parts of the listing, in order, that parse as it does round one place. */
struct excerpt {
    struct edit *items; /* only `at` and `len` count */
    size_t count, capacity;
};

/* Leaves out the bodies of the routines well before `at`, and all that follows its own. */
void excerpt_round(const struct proof *proof, size_t at, struct excerpt *excerpt);

/* What the search for slips keeps from one error to the next. The first field must be set. */
struct mender {
    struct proof *proof;

    VEC(struct edit) mends; /* found so far, in the listing's order */
    VEC(size_t) tried;      /* the places of the errors that have had their search */
    size_t searches;

    /* Of the search in hand. */
    struct excerpt excerpt;
    size_t error;       /* its place */
    size_t errors_left; /* in the excerpt, with the mends made */
};

/* For report.after_error; the context is a mender. */
void mend_error(void *context, struct span span);

/* Looks for the slips that other errors had hidden from the parser, and releases the memory. */
void mend_finish(struct mender *mender);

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
