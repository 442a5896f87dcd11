/* The variables that outlast a call: which they are, what they can hold, and where they go. */
#ifndef ACTIONC_OPT_GLOBALS_H
#define ACTIONC_OPT_GLOBALS_H

#include "actionc/opt/model/plan.h"

/* Frees the locals that the routine always sets before it reads them. */
void find_automatic(const struct plan *plan, struct unit *unit);

/* Fills in the routine's `changes`. Its callees must have theirs. */
void find_changes(struct unit *unit);

/* From a routine's ranges. Once all have been noted, the second makes them the bounds. */
void note_assignments(const struct unit *unit);
void settle_bounds(struct plan *plan);

/* Weighs their uses, and gives up the page zero that the finished graphs turn out to name. */
void settle_page_zero(struct plan *plan);

/* Moves the busiest there. `start` gets the code that gives them their first values. */
void move_to_page_zero(struct plan *plan, struct code *start);

#endif
