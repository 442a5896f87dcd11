/* How often each statement of a listing ran and what it cost, added up over any number of runs. */
#ifndef PLAYER_WATCH_TALLY_H
#define PLAYER_WATCH_TALLY_H

#include "common/base/diag.h"

struct tally_entry {
    const char *file;
    struct position position; /* without a map, the BASIC line and column 0 */
    bool is_aside;            /* it takes time, but is no statement that could hide a typo */
    uint64_t runs, cycles;
};

/* All zeros is empty. */
struct tally {
    struct arena arena;
    struct strings files;
    VEC(struct tally_entry) entries;
    size_t merged; /* how many the last merge left */
};

void tally_add(struct tally *tally, struct tally_entry entry);

/* Sorts the entries by place, and makes one of those with the same. Call before reading them. */
void tally_merge(struct tally *tally);

/* To carry a tally from one process of this program to another. Unpacking adds. */
void tally_pack(const struct tally *tally, struct buf *out);
void tally_unpack(struct tally *tally, struct bytes packed);
void tally_free(struct tally *tally);

#endif
