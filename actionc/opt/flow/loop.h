/* What changes inside one loop. */
#ifndef ACTIONC_OPT_FLOW_LOOP_H
#define ACTIONC_OPT_FLOW_LOOP_H

#include "actionc/opt/model/graph.h"

struct loop_reg {
    unsigned assignments;          /* in the whole graph */
    const struct basic_block *top; /* of the last loop scanned that assigns it */
};

struct loop_scan {
    struct graph *graph;
    VEC(struct loop_reg) regs;
    struct basic_block *top, *porch;
    struct steps reaching; /* the loop's calls, and its stores */
    size_t size;           /* in steps */
    bool has_call;
};

void loop_open(struct loop_scan *scan, struct graph *graph);
void loop_close(struct loop_scan *scan);

/* Moves on to the loop that starts before the last one; so inner loops come first. */
bool loop_next(struct loop_scan *scan);
bool loop_changes(const struct loop_scan *scan, struct value value);

/* In a longer loop, a sum is too small a part to be worth its own cells. */
static inline bool loop_is_small(const struct loop_scan *scan)
{
    return scan->size <= 100;
}

/* Whether it is a partial result or a local that just one step assigns. */
bool loop_is_single(const struct loop_scan *scan, unsigned reg);

/* A reg that will be assigned once. */
struct value loop_new_value(struct loop_scan *scan, unsigned width);

#endif
