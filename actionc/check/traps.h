/* Warnings for what the language accepts, and then does not do as a reader would expect. */
#ifndef ACTIONC_CHECK_TRAPS_H
#define ACTIONC_CHECK_TRAPS_H

#include "actionc/base/report.h"
#include "actionc/tree/tree.h"

/* The program must have parsed without errors. */
void check_traps(struct report *report, const struct program *program);

/* Its parts, a file each. */
void check_loops(struct report *report, const struct routine *routine);
void check_calls(struct report *report, const struct program *program);
void check_divisions(struct report *report, const struct program *program);
void check_returns(struct report *report, const struct program *program);

/* Whether their end can be reached, if every call returns and a closing code block does not. */
bool statements_run_on(const struct statement *first);

#endif
