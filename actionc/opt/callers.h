/* What a routine and its callers learn of each other. */
#ifndef ACTIONC_OPT_CALLERS_H
#define ACTIONC_OPT_CALLERS_H

#include "actionc/opt/model/plan.h"

/* Adds to each callee's `callers` and `frequency`. Its own callers must have been counted. */
void count_calls(struct unit *caller);

/* From the routine's ranges. */
void note_result(struct unit *unit);

/* Likewise. It counts `callers` anew from 0, to tell a callee's first arguments from later ones. */
void note_arguments(struct unit *caller);

#endif
