/* From a routine's steps to lines for the linker, a file for each pass. */
#ifndef ACTIONC_OPT_MACHINE_MACHINE_H
#define ACTIONC_OPT_MACHINE_MACHINE_H

#include "actionc/opt/model/model.h"

/* select.c: makes a graph of instructions, which load their registers anew at every step. It
 * points into the routine's own graph. The callees must have been compiled. */
void select_instructions(struct optimiser *opt, const struct procedure *proc,
                         struct graph *machine);

/* track.c: follows what the registers and cells hold, and spares what is already done. Without
 * `rewrite`, it only finds each block's `always_taken` branch. It needs `live`. */
void track_values(struct graph *machine, bool rewrite);

/* prune.c: drops what nothing reads, and shortens runs of instructions. With `use_idle_registers`,
 * it keeps partial results in idle registers. Leaves `live` true. */
void prune_instructions(struct graph *machine, bool use_idle_registers);
void find_live_cells(struct graph *machine);

/* Takes `live` from after an instruction to before it. */
void instruction_back(const struct graph *machine, const struct cpu_instruction *instruction,
                      struct live_set *live);

/* allocate.c: fills in an address for each cell, and what the routine's callers must know. False
 * if a pointer found no room in page zero. */
bool allocate_cells(struct optimiser *opt, struct procedure *proc, const struct graph *machine,
                    struct ref *addresses);

/* layout.c: orders the blocks for the fewest jumps, after which the graph is no longer tidy. */
void order_blocks(struct graph *machine);

/* emit.c */
void emit_routine(struct optimiser *opt, const struct procedure *proc, const struct graph *machine,
                  const struct ref *addresses, struct code *code);

#endif
