/* The passes over a routine's steps, a file each. All take and leave a tidy graph. */
#ifndef ACTIONC_OPT_FLOW_FLOW_H
#define ACTIONC_OPT_FLOW_FLOW_H

#include "actionc/opt/model/model.h"

/* import.c: from the intermediate form that plain code is made from. */
void import_routine(struct optimiser *opt, struct procedure *proc);

/* inline.c: copies in the callees that are small, or called nowhere else. */
void inline_calls(struct optimiser *opt, struct procedure *proc);

/* The bytes that its code will take, by estimate. */
unsigned graph_size(const struct graph *graph);

/* dead.c: drops steps, and high bytes, that nothing reads. Leaves each block's `live` true. */
void drop_dead_steps(struct graph *graph);

/* Fills in `live` with every cell that is read before it is written, needed or not. */
void find_early_reads(struct graph *graph);

/* ranges.c: notes the range of each value. It needs `live`. With `decide`, it also takes the
 * tests that can go only one way out of the graph. */
void ranges_find(struct procedure *proc, bool decide);

/* narrow.c: uses those ranges. What the last call does suits only the choice of instructions. */
void narrow_steps(struct graph *graph, bool is_last);

/* simplify.c: copies, common subexpressions, algebra and addresses. */
void simplify_steps(struct graph *graph);

/* multiply.c: products with constants, as shifts and sums. Returns whether there were any. */
bool expand_products(struct procedure *proc);

/* division.c: lets one division serve a quotient and a MOD of the same operands. */
void pair_divisions(struct graph *graph);

/* hoist.c: moves what does not change out of loops. Returns whether there was any. */
bool hoist_invariants(struct graph *graph);

/* paging.c: in a loop, reaches base+word by a pointer whose low byte stays, and by Y. */
void split_pointer_sums(struct graph *graph);

/* countdown.c: lets a loop that only counts its passes count down to zero. It needs `live`. */
void reverse_counters(struct graph *graph);

/* Frees the locals that the routine always sets before it reads them. */
void find_automatic(const struct optimiser *opt, struct procedure *proc);

/* Fills in the routine's `changes`. Its callees must have theirs. */
void find_changes(struct procedure *proc);

/* From a routine's ranges. Once all have been noted, the second makes them the bounds. */
void note_assignments(const struct procedure *proc);
void set_global_bounds(struct optimiser *opt);

/* Weighs their uses, and gives up the page zero that the finished graphs turn out to name. */
void weigh_globals(struct optimiser *opt);

/* Moves the busiest there. `start` gets the code that gives them their first values. */
void move_to_page_zero(struct optimiser *opt, struct code *start);

/* Adds to each callee's `callers` and `frequency`. Its own callers must have been counted. */
void count_calls(struct procedure *caller);

/* From the routine's ranges. */
void note_result(struct procedure *proc);

/* Likewise. It counts `callers` anew from 0, to tell a callee's first arguments from later ones. */
void note_arguments(struct procedure *caller);

#endif
