/*
 * What the optimiser may touch. ACTION! programs mix in machine code, take addresses and run from
 * one variable into the next. The survey finds all that, and leaves it as the cartridge has it.
 */
#ifndef ACTIONC_OPT_ANALYSIS_ANALYSIS_H
#define ACTIONC_OPT_ANALYSIS_ANALYSIS_H

#include "actionc/opt/model/model.h"

/* storage.c: divides the stream's data into storage. */
void analyse_storage(struct optimiser *opt);
struct storage *storage_new(struct optimiser *opt, struct storage storage);

/* Returns whether that was news. */
bool storage_share(struct storage *storage, enum sharing sharing);

/* exposure.c: shares the neighbours of what has its address taken, or escapes. */
void analyse_aliases(struct optimiser *opt);

/* Shares what subscripts may reach, by the ranges in the graph. Returns whether that was news. */
bool analyse_subscripts(struct optimiser *opt, const struct graph *graph);

/* routines.c: finds those that are reached, and those that must stay plain. */
void analyse_routines(struct optimiser *opt);

/* pointers.c: gives up page zero if a pointer may lead there. */
void analyse_pointers(struct optimiser *opt);

/* mentions.c: notes how each routine uses the variables that it names. */
void analyse_uses(struct optimiser *opt, struct procedure *proc);

/* blocks.c: reads a routine's machine code. */
void analyse_code_blocks(struct optimiser *opt, struct procedure *proc);

/* Gives up the page zero that lists and strings would use, if they may be machine code. */
void analyse_data(struct optimiser *opt);

struct address_span {
    unsigned address, size;
};

/* fixed.c: what the expression itself names at a fixed address. The size is 0 if it names none. */
struct address_span expr_fixed_bytes(const struct expr *expr);

/* delays.c: whether a loop does nothing but take time. */
bool statement_is_timing_loop(const struct statement *statement);

/* stream.c: takes out of the program what has moved or is not needed. */
void rewrite_stream(struct optimiser *opt);

#endif
