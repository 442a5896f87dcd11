/* Which cells hold something that will be read. Those that outlast the call are not tracked. */
#ifndef ACTIONC_OPT_MODEL_LIVENESS_H
#define ACTIONC_OPT_MODEL_LIVENESS_H

#include "actionc/opt/model/graph.h"

/* A set of cells that is quick to test, to list and to clear. */
struct live {
    struct cells cells;
    unsigned *places; /* for each cell: one more than its place in `cells`, or 0 */
};

void liveness_open(struct live *live, const struct graph *graph);
void live_close(struct live *live);
void live_add(struct live *live, unsigned cell);
void live_remove(struct live *live, unsigned cell);

static inline bool live_has(const struct live *live, unsigned cell)
{
    return live->places[cell] != 0;
}

/* Each sets it to what is live there. */
void live_at_start(struct live *live, const struct basic_block *block);
void live_at_end(struct live *live, const struct basic_block *block);

/* Takes `live` from the end of a block to its start. */
typedef void live_walk(const struct graph *graph, struct basic_block *block, struct live *live);

/* Fills in each block's `live`. */
void liveness_solve(struct graph *graph, live_walk *walk);

#endif
