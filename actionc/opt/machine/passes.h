/* From a routine's steps to lines for the linker, a file for each pass. */
#ifndef ACTIONC_OPT_MACHINE_PASSES_H
#define ACTIONC_OPT_MACHINE_PASSES_H

#include "actionc/opt/model/liveness.h"
#include "actionc/opt/model/plan.h"

/* compile.c: runs all the others, and appends the routine to `code`. */
void compile_unit(struct plan *plan, struct unit *unit, struct code *code);

/* select.c: makes a graph of instructions, which load their registers anew at every step. It
 * points into the routine's own graph. The callees must have been compiled. */
void select_instructions(struct plan *plan, const struct unit *unit, struct graph *machine);

/* track.c: follows what the registers and cells hold, and spares what is already done. Without
 * `rewrite`, it only finds each block's `sure` branch. It needs `live`. */
void track_values(struct graph *machine, bool rewrite);

/* prune.c: drops what nothing reads, and shortens runs of instructions. With `park`, it keeps
 * partial results in idle registers. Leaves `live` true. */
void prune_instructions(struct graph *machine, bool park);
void find_live_cells(struct graph *machine);

/* Takes `live` from after an instruction to before it. */
void instruction_back(const struct graph *machine, const struct instruction *instruction,
                      struct live *live);

/* allocate.c: fills in an address for each cell, and what the routine's callers must know. False
 * if a pointer found no room in page zero. */
bool allocate_cells(struct plan *plan, struct unit *unit, const struct graph *machine,
                    struct ref *homes);

/* layout.c: orders the blocks for the fewest jumps, after which the graph is no longer tidy. */
void lay_out(struct graph *machine);

/* emit.c */
void emit_routine(struct plan *plan, const struct unit *unit, const struct graph *machine,
                  const struct ref *homes, struct code *code);

#endif
