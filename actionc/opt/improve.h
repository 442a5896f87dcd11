/* The order of the passes over the routines' steps. */
#ifndef ACTIONC_OPT_IMPROVE_H
#define ACTIONC_OPT_IMPROVE_H

#include "actionc/opt/model/plan.h"

/* Frees the graph of each routine that is no longer called, but for `start`, which may be NULL. */
void improve_routines(struct plan *plan, const struct unit *start);

#endif
