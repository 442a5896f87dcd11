/* What the parts of the simplifier share: the steps whose results are known to stand. */
#ifndef ACTIONC_OPT_FLOW_SIMPLIFIER_H
#define ACTIONC_OPT_FLOW_SIMPLIFIER_H

#include "actionc/opt/model/graph.h"

#define FACT_LIMIT 24

/* Pure steps that would give the same again, the newest last. */
struct facts {
    bool is_reached;
    unsigned count;
    const struct step *steps[FACT_LIMIT];
};

struct simplifier {
    struct graph *graph;
    struct arena arena;
    struct facts facts;
    struct steps done;
};

/* The step that gave the reg its value; or NULL. */
const struct step *fact_for(const struct simplifier *simplifier, unsigned reg);

/* Adds a step before the one at hand, and returns its result. */
struct value simplifier_compute(struct simplifier *simplifier, enum operation op, struct value left,
                                struct value right, struct span span);

/* algebra.c: whether a value is another plus a constant, in its lowest `width` bytes. */
bool split_sum(const struct simplifier *simplifier, struct value value, unsigned width,
               struct value *rest, struct ref *constant);

/* Not the low byte alone of an address. */
static inline bool is_whole_constant(struct value value)
{
    return value.kind == VALUE_CONSTANT && (value.ref.label == NULL || value.width == 2);
}

/* False if both have labels. */
bool add_constants(struct ref *sum, struct ref more);
void simplify_algebra(struct simplifier *simplifier, struct step *step);

/* address.c: fits a place in memory to the 6502's ways of addressing it. */
void simplify_address(struct simplifier *simplifier, struct value *place, struct span span);

#endif
