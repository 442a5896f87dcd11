/*
 * What the optimiser may touch. ACTION! programs mix in machine code, take addresses and run from
 * one variable into the next. The survey finds all that, and leaves it as the cartridge has it.
 */
#ifndef ACTIONC_OPT_SURVEY_SURVEY_H
#define ACTIONC_OPT_SURVEY_SURVEY_H

#include "actionc/opt/model/plan.h"

/* storage.c: divides the stream's data into storage. */
void survey_storage(struct plan *plan);
struct storage *storage_new(struct plan *plan, struct storage storage);

/* Returns whether that was news. */
bool storage_share(struct storage *storage, enum sharing sharing);

/* exposure.c: shares the neighbours of what has its address taken, or escapes. */
void survey_exposure(struct plan *plan);

/* Shares what subscripts may reach, by the ranges in the graph. Returns whether that was news. */
bool survey_subscripts(struct plan *plan, const struct graph *graph);

/* routines.c: finds those that are reached, and those that must stay plain. */
void survey_routines(struct plan *plan);

/* pointers.c: gives up page zero if a pointer may lead there. */
void survey_pointers(struct plan *plan);

/* mentions.c: notes how each routine uses the variables that it names. */
void survey_mentions(struct plan *plan, struct unit *unit);

/* blocks.c: reads a routine's machine code. */
void survey_blocks(struct plan *plan, struct unit *unit);

/* Gives up the page zero that lists and strings would use, if they may be machine code. */
void survey_data(struct plan *plan);

struct extent {
    unsigned address, size;
};

/* fixed.c: what the expression itself names at a fixed address. The size is 0 if it names none. */
struct extent expr_fixed_bytes(const struct expr *expr);

/* delays.c: whether a loop does nothing but take time. */
bool statement_is_delay(const struct statement *statement);

/* recursion.c: whether the routine calls itself here while a partial result is waiting. */
bool statement_recurses_holding(const struct routine *routine, const struct statement *statement);

/* stream.c: takes out of the program what has moved or is not needed. */
void rewrite_stream(struct plan *plan);

#endif
