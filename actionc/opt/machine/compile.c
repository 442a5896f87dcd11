/* The order of the passes over a routine's instructions. */
#include "actionc/opt/machine/passes.h"

static bool try_compiling(struct plan *plan, struct unit *unit, struct code *code)
{
    struct graph machine = { 0 };
    select_instructions(plan, unit, &machine);
    find_live_cells(&machine);
    for (int round = 0; round < 2; round++) {
        track_values(&machine, true);
        prune_instructions(&machine, round > 0);
    }
    track_values(&machine, false);
    struct ref *homes = memory_alloc(2 * machine.regs.count * sizeof *homes);
    bool fits = allocate_cells(plan, unit, &machine, homes);
    if (fits) {
        lay_out(&machine);
        emit_routine(plan, unit, &machine, homes, code);
    }
    free(homes);
    graph_free(&machine);
    return fits;
}

/* If its pointers find no room in page zero, each is copied there as it is used. */
void compile_unit(struct plan *plan, struct unit *unit, struct code *code)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        for (size_t i = 0; i < unit->graph.regs.count; i++) {
            struct reg *reg = &unit->graph.regs.items[i];
            reg->is_far = reg->storage != NULL ? reg->storage->address == 0 : attempt > 0;
        }
        if (try_compiling(plan, unit, code))
            return;
    }
    report_error(plan->report, REFUSE_OURS, unit->routine->span,
                 "with -O, page zero has no room for this routine's pointers");
}
