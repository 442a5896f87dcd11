/* The passes over a routine's steps, a file each. All take and leave a tidy graph. */
#ifndef ACTIONC_OPT_FLOW_PASSES_H
#define ACTIONC_OPT_FLOW_PASSES_H

#include "actionc/opt/model/plan.h"

/* import.c: from the intermediate form that plain code is made from. */
void import_routine(struct plan *plan, struct unit *unit);

/* inline.c: copies in the callees that are small, or called nowhere else. */
void inline_calls(struct plan *plan, struct unit *unit);

/* The bytes that its code will take, by estimate. */
unsigned graph_size(const struct graph *graph);

/* dead.c: drops steps, and high bytes, that nothing reads. Leaves each block's `live` true. */
void drop_dead_steps(struct graph *graph);

/* Fills in `live` with every cell that is read before it is written, needed or not. */
void find_early_reads(struct graph *graph);

/* ranges.c: notes the range of each value. It needs `live`. With `decide`, it also takes the
 * tests that can go only one way out of the graph. */
void ranges_find(struct unit *unit, bool decide);

/* narrow.c: uses those ranges. What the last call does suits only the choice of instructions. */
void narrow_steps(struct graph *graph, bool is_last);

/* simplify.c: copies, common subexpressions, algebra and addresses. */
void simplify_steps(struct graph *graph);

/* multiply.c: products with constants, as shifts and sums. Returns whether there were any. */
bool expand_products(struct unit *unit);

/* division.c: lets one division serve a quotient and a MOD of the same operands. */
void pair_divisions(struct graph *graph);

/* hoist.c: moves what does not change out of loops. Returns whether there was any. */
bool hoist_invariants(struct graph *graph);

/* paging.c: in a loop, reaches base+word by a pointer whose low byte stays, and by Y. */
void page_addresses(struct graph *graph);

/* countdown.c: lets a loop that only counts its passes count down to zero. It needs `live`. */
void count_down(struct graph *graph);

#endif
