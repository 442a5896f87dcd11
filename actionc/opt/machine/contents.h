/* What the CPU's registers, and some cells, are known to hold at one point. */
#ifndef ACTIONC_OPT_MACHINE_CONTENTS_H
#define ACTIONC_OPT_MACHINE_CONTENTS_H

#include "actionc/opt/model/liveness.h"

#define CONTENTS_LIMIT 20

/* Some unknown byte, plus `offset`. The one that is named 0 is zero. */
struct content {
    unsigned name;
    uint8_t offset;
};

/* The flags hold the byte that they describe. Of the cells in memory, the oldest come first. */
struct contents {
    bool is_reached;
    unsigned names; /* given out so far */
    unsigned count;
    struct holding {
        unsigned cell;
        struct content content;
    } holdings[CONTENTS_LIMIT];
};

static inline bool content_equal(struct content a, struct content b)
{
    return a.name == b.name && a.offset == b.offset;
}

static inline struct content content_plus(struct content content, unsigned more)
{
    return (struct content){ content.name, (uint8_t)(content.offset + more) };
}

/* If nothing is known of the cell, it gets a new name. */
struct content contents_of(struct contents *contents, unsigned cell);

/* Of what an instruction reads. */
struct content contents_operand(struct contents *contents, const struct instruction *instruction);
void contents_run(struct contents *contents, const struct graph *machine,
                  const struct instruction *instruction);

/* Adds what follows from a branch being taken. */
void contents_assume(struct contents *contents, enum mnemonic branch);

/* Whether a branch is sure to be taken. */
bool contents_decide(struct contents *contents, enum mnemonic branch);

/* Forgets the flags, and the cells, that are not live. */
void contents_keep_live(struct contents *contents, const struct graph *machine,
                        const struct live *live);

/* Keeps what is true of both. Returns whether `into` has changed. */
bool contents_meet(struct contents *into, const struct contents *other);

#endif
