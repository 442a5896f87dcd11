/*
 * A routine's control-flow graph: basic blocks of steps, and later of instructions. The blocks keep
 * the source's order, so every edge leads forwards except those back to a loop's header. A loop is
 * all the blocks from its header to the last such edge, and is entered only at the header.
 */
#ifndef ACTIONC_OPT_MODEL_GRAPH_H
#define ACTIONC_OPT_MODEL_GRAPH_H

#include "actionc/opt/model/step.h"

/* A variable or a partial result. Its bytes are the cells 2n and 2n+1. */
struct reg {
    unsigned width;
    struct storage *storage; /* if it outlasts the call; every assignment is then kept */
    bool outside_page_zero;  /* it is not in page zero, so it is copied to serve as a pointer */
    bool is_pointer_copy;    /* it is such a copy */
};

/* The lower numbers would stand for the cells that are the CPU's own. */
#define FIRST_REG 3

struct step_list {
    struct step *items;
    size_t count, capacity;
};

struct cell_list {
    unsigned *items;
    size_t count, capacity;
};

struct basic_block {
    struct step_list steps;
    struct instruction_list code;
    struct basic_block *next;  /* NULL after a return */
    struct basic_block *taken; /* if the closing test holds; or NULL */
    unsigned index;
    enum mnemonic always_taken; /* a branch that is always taken at its end; or JMP */

    /* From graph_normalise(). */
    unsigned predecessors;
    unsigned depth;               /* of loops */
    struct basic_block *loop_end; /* if this is a loop's header; or else NULL */
    struct basic_block *loop;     /* the header of the innermost loop that it is in */
    struct cell_list live;        /* at its start, from liveness_solve() */
};

struct graph {
    VEC(struct reg) regs;
    VEC(struct basic_block *) blocks;
};

unsigned graph_new_reg(struct graph *graph, unsigned width);
struct value graph_new_value(struct graph *graph, unsigned width);

/* The reg that stands for a storage in this graph. */
unsigned graph_reg_for(struct graph *graph, struct storage *storage);

/* It is not yet in any graph. */
struct basic_block *block_new(void);
void graph_add_block(struct graph *graph, struct basic_block *block);

/*
 * Drops unreachable blocks, joins straight runs of them, and finds the loops. Each loop then has a
 * preheader: the block before it, which is its only way in and leads nowhere else.
 */
void graph_normalise(struct graph *graph);

/* Moves the blocks from `first` to `last` of the order so that `split` comes first among them. */
void graph_rotate(struct graph *graph, unsigned first, unsigned split, unsigned last);
void graph_free(struct graph *graph);

/* Visits each block that `is_stale` marks, which `visit` may add to, until none is left. */
void graph_iterate(struct graph *graph, bool *is_stale,
                   void (*visit)(void *context, struct basic_block *block), void *context);

/* Goes through all the steps: `for (struct step_cursor at = { graph, 0, 0 }; cursor_next(&at);)`.
 */
struct step_cursor {
    const struct graph *graph;
    size_t block, steps_seen;
};

bool cursor_next(struct step_cursor *cursor);

static inline struct basic_block *cursor_block(const struct step_cursor *cursor)
{
    return cursor->graph->blocks.items[cursor->block];
}

static inline struct step *cursor_step(const struct step_cursor *cursor)
{
    return &cursor_block(cursor)->steps.items[cursor->steps_seen - 1];
}

/* A loop is taken to make this many passes. */
#define LOOP_SHIFT 3
#define LOOP_FREQUENCY (1U << LOOP_SHIFT)

/* How much more often it runs than the routine's start, by estimate. */
static inline unsigned block_weight(const struct basic_block *block)
{
    return 1U << LOOP_SHIFT * MIN(block->depth, 5);
}

/* Its closing test, or NULL. */
static inline struct step *block_test(const struct basic_block *block)
{
    return block->taken != NULL && block->steps.count > 0
               ? &block->steps.items[block->steps.count - 1]
               : NULL;
}

/* Empties the block, for a pass that puts its steps back one by one. The caller frees them. */
static inline struct step_list block_take_steps(struct basic_block *block)
{
    struct step_list steps = block->steps;
    block->steps = (struct step_list){ 0 };
    return steps;
}

static inline void block_swap_successors(struct basic_block *block)
{
    struct basic_block *taken = block->taken;
    block->taken = block->next;
    block->next = taken;
}

/* Whether the reg may have another value after the step. */
bool step_changes(const struct graph *graph, const struct step *step, unsigned reg);
bool step_changes_inputs(const struct graph *graph, const struct step *step,
                         const struct step *other);

/* Whether it may change regs other than those that it assigns. */
bool step_has_side_effects(const struct step *step);

/* The cells whose values will be read, in a form that is quick to test, to list and to clear. */
struct live_set {
    struct cell_list cells;
    unsigned *places; /* for each cell: one more than its place in `cells`, or 0 */
};

void live_set_init(struct live_set *live, const struct graph *graph);
void live_set_free(struct live_set *live);
void live_set_add(struct live_set *live, unsigned cell);
void live_set_remove(struct live_set *live, unsigned cell);

static inline bool live_set_has(const struct live_set *live, unsigned cell)
{
    return live->places[cell] != 0;
}

/* Each sets it to what is live there. */
void live_set_at_start(struct live_set *live, const struct basic_block *block);
void live_set_at_end(struct live_set *live, const struct basic_block *block);

/* Takes `live` from the end of a block to its start. */
typedef void live_walk(const struct graph *graph, struct basic_block *block, struct live_set *live);

/* Fills in each block's `live`. */
void liveness_solve(struct graph *graph, live_walk *walk);

#endif
