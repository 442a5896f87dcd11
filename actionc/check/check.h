/* Warnings for what the language accepts, and then does not do as a reader would expect. */
#ifndef ACTIONC_CHECK_CHECK_H
#define ACTIONC_CHECK_CHECK_H

#include "actionc/base/report.h"
#include "actionc/tree/tree.h"

/* The program must have parsed without errors. */
void actionc_check_loops(struct reporter *report, const struct program *program);
void actionc_check_divisions(struct reporter *report, const struct program *program);
void actionc_check_calls(struct reporter *report, const struct program *program);
void actionc_check_returns(struct reporter *report, const struct program *program);

/* Whether control can reach their end, if every call returns and a closing code block does not. */
bool statements_fall_through(const struct statement *first);

#endif
