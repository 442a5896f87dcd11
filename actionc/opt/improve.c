/*
 * A routine can call only itself and those before it, so going up the list takes callees first,
 * and going down takes callers first.
 */
#include "actionc/opt/improve.h"

#include "actionc/opt/callers.h"
#include "actionc/opt/flow/passes.h"
#include "actionc/opt/globals.h"

static void tidy_up(struct unit *unit)
{
    simplify_steps(&unit->graph);
    drop_dead_steps(&unit->graph);
}

static void use_ranges(struct unit *unit, bool is_last)
{
    ranges_find(unit, true);
    narrow_steps(&unit->graph, is_last);
}

static bool has_locals(const struct unit *unit)
{
    for (size_t i = 0; i < unit->graph.regs.count; i++) {
        const struct storage *storage = unit->graph.regs.items[i].storage;
        if (storage != NULL && storage->symbol != NULL && storage->owner == unit->routine)
            return true;
    }
    return false;
}

static void prepare(const struct plan *plan, struct unit *unit)
{
    /* A local that is set in a loop is surely set, once the loop is known to run. */
    if (has_locals(unit))
        ranges_find(unit, true);
    find_automatic(plan, unit);
    count_calls(unit);
}

/* The first look, which sees a routine's callees but not its callers. */
static void improve_upwards(struct plan *plan, struct unit *unit)
{
    inline_calls(plan, unit);
    tidy_up(unit);
    use_ranges(unit, false);
    note_result(unit);
    note_assignments(unit);
    tidy_up(unit);
    unit->size = graph_size(&unit->graph);
}

/* The second look, which knows the ranges of its arguments and of the globals. */
static void improve_downwards(struct unit *unit)
{
    use_ranges(unit, false);
    tidy_up(unit);
    if (expand_products(unit)) {
        use_ranges(unit, false);
        tidy_up(unit);
    }
    for (int round = 0; round < 2 && hoist_invariants(&unit->graph); round++)
        tidy_up(unit);
    count_down(&unit->graph);
    pair_divisions(&unit->graph);
    page_addresses(&unit->graph);
    drop_dead_steps(&unit->graph);
    use_ranges(unit, true);
    note_arguments(unit);
    drop_dead_steps(&unit->graph);
}

void improve_routines(struct plan *plan, const struct unit *start)
{
    for (size_t i = plan->unit_count; i-- > 0;) {
        if (unit_has_graph(&plan->units[i]))
            prepare(plan, &plan->units[i]);
    }
    for (size_t i = 0; i < plan->unit_count; i++) {
        if (unit_has_graph(&plan->units[i]))
            improve_upwards(plan, &plan->units[i]);
    }
    settle_bounds(plan);
    for (size_t i = 0; i < plan->unit_count; i++)
        plan->units[i].callers = 0;
    for (size_t i = plan->unit_count; i-- > 0;) {
        struct unit *unit = &plan->units[i];
        if (unit != start && !unit->is_standard && unit->callers == 0)
            graph_free(&unit->graph);
        if (unit_has_graph(unit))
            improve_downwards(unit);
    }
}
