/* Two ZX80s or ZX81s that get the same file and keys: one on our firmware, one on the original. */
#ifndef TESTS_COMPARE_ZX80_PAIR_H
#define TESTS_COMPARE_ZX80_PAIR_H

#include "player/machines/zx80/monitor/monitor.h"

enum side {
    OURS,
    ORIGINAL,
    SIDES,
};

struct pair {
    struct zx80 *machines[SIDES];
    struct buf printed[SIDES];
    struct buf typed; /* as text, for a report */

    /* In 1K, the original's stack can run into its display file and leave addresses there. */
    bool watches_stack, stack_overran;
};

/* They are ZX81s if the setup names a model. False if the file does not start. */
bool pair_start(struct pair *pair, struct machine_setup setup);
void pair_free(struct pair *pair);

/* Each runs both until they rest. False if either is still busy after that many frames. */
bool pair_settle(struct pair *pair, unsigned frames);
bool pair_type(struct pair *pair, unsigned code, unsigned frames);

/* The T-states until one of them first waits, to within a few hundred. */
uint64_t pair_time(struct pair *pair, enum side side);

/* Runs each to this many cycles of machine code, with these keys down. False if one rests. */
bool pair_play(struct pair *pair, uint64_t program_cycles, uint64_t keys);

/* Whether the two televisions differ. Our machine must have been given the original's font. */
bool pair_pictures_differ(const struct pair *pair);

bool pair_same_memory(const struct pair *pair, unsigned start, unsigned end);

/* What differs: the state, output or screen. NULL if nothing. */
const char *pair_visible_difference(const struct pair *pair);

/* On the ZX80, the same with its system variables and other memory. */
const char *pair_difference(struct pair *pair);

/* Prints both machines. */
void pair_show(struct pair *pair);

#endif
