/* The order of the optimiser's work. A routine can call only itself and those before it, so going
 * up the list takes callees first, and going down takes callers first. */
#include "actionc/opt/optimise.h"

#include "actionc/opt/flow/passes.h"
#include "actionc/opt/globals.h"
#include "actionc/opt/machine/passes.h"
#include "actionc/opt/survey/survey.h"

#define FREQUENCY_LIMIT (1U << 20)
#define LOOP_FREQUENCY 8

/* It is optimised, and has not been copied into all its callers. */
static bool has_graph(const struct unit *unit)
{
    return unit->graph.blocks.count > 0;
}

static void survey(struct plan *plan)
{
    survey_storage(plan);
    survey_routines(plan);
    for (size_t i = 0; i < plan->unit_count; i++) {
        if (plan->units[i].is_kept)
            survey_mentions(plan, &plan->units[i]);
    }
    survey_exposure(plan);
    survey_data(plan);
}

static void import(struct plan *plan)
{
    for (size_t i = 0; i < plan->unit_count; i++) {
        struct unit *unit = &plan->units[i];
        unit->result_bounds = range_full(2);
        for (unsigned at = 0; at < unit->routine->parameter_count; at++)
            unit->parameter_bounds[at] = range_full(parameter_width(unit->routine, at));
        if (unit_is_optimised(unit))
            import_routine(plan, unit);
        find_changes(unit);
    }
}

/* Each variable that turns out to be within a subscript's reach may leave another one unbounded. */
static void check_subscripts(struct plan *plan)
{
    for (bool is_news = true; is_news;) {
        is_news = false;
        for (size_t i = 0; i < plan->unit_count; i++) {
            struct unit *unit = &plan->units[i];
            if (!has_graph(unit))
                continue;
            find_early_reads(&unit->graph);
            ranges_find(unit, false);
            is_news |= survey_subscripts(plan, &unit->graph);
        }
    }
}

static void count_calls(struct unit *caller)
{
    /* Plain code may call it from a loop. */
    if (caller->is_standard)
        caller->frequency = MAX(caller->frequency, LOOP_FREQUENCY);
    caller->frequency = MAX(caller->frequency, 1);
    for (struct cursor at = { &caller->graph, 0, 0 }; cursor_next(&at);) {
        struct unit *callee = cursor_step(&at)->unit;
        if (callee == NULL || callee == caller)
            continue;
        uint64_t frequency = (uint64_t)caller->frequency * block_weight(cursor_block(&at));
        callee->frequency = MAX(callee->frequency, (unsigned)MIN(frequency, FREQUENCY_LIMIT));
        callee->callers++;
    }
}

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

static void note_result(struct unit *unit)
{
    struct range bounds = RANGE_EMPTY;
    for (struct cursor at = { &unit->graph, 0, 0 }; cursor_next(&at);) {
        const struct step *step = cursor_step(&at);
        if (step->kind == STEP_RETURN)
            bounds = range_join(bounds, step->left.kind == VALUE_NONE ? range_full(2)
                                                                      : value_range(step->left));
    }
    if (!range_is_empty(bounds))
        unit->result_bounds = bounds;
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

static void note_arguments(struct unit *caller)
{
    for (struct cursor at = { &caller->graph, 0, 0 }; cursor_next(&at);) {
        const struct step *call = cursor_step(&at);
        struct unit *callee = call->unit;
        if (callee == NULL || callee->is_standard)
            continue;
        for (unsigned i = 0; i < call->argument_count; i++)
            callee->parameter_bounds[i] =
                range_join(callee->callers > 0 ? callee->parameter_bounds[i] : RANGE_EMPTY,
                           value_range(call->arguments[i]));
        callee->callers++;
    }
}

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

/* If its pointers find no room in page zero, each is copied there as it is used; that always fits.
 */
static void compile_unit(struct plan *plan, struct unit *unit, struct code *code)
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

static struct unit *find_start(const struct plan *plan)
{
    for (size_t i = plan->unit_count; i-- > 0;) {
        if (ref_equal(plan->units[i].routine->entry, plan->program->start))
            return &plan->units[i];
    }
    return NULL;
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

static void improve(struct plan *plan, struct unit *start)
{
    for (size_t i = plan->unit_count; i-- > 0;) {
        if (has_graph(&plan->units[i])) {
            /* A local that is set in a loop is surely set, once the loop is known to run. */
            if (has_locals(&plan->units[i]))
                ranges_find(&plan->units[i], true);
            find_automatic(plan, &plan->units[i]);
            count_calls(&plan->units[i]);
        }
    }
    for (size_t i = 0; i < plan->unit_count; i++) {
        if (has_graph(&plan->units[i]))
            improve_upwards(plan, &plan->units[i]);
    }
    settle_bounds(plan);
    for (size_t i = 0; i < plan->unit_count; i++)
        plan->units[i].callers = 0;
    for (size_t i = plan->unit_count; i-- > 0;) {
        struct unit *unit = &plan->units[i];
        if (unit != start && !unit->is_standard && unit->callers == 0)
            graph_free(&unit->graph);
        if (has_graph(unit))
            improve_downwards(unit);
    }
}

static void generate(struct plan *plan, struct unit *start, struct code *code)
{
    for (size_t i = 0; i < plan->unit_count; i++) {
        if (unit_is_optimised(&plan->units[i]))
            VEC_PUSH(&code[i].lines,
                     (struct line){ LINE_SOURCE, .span = plan->units[i].routine->span });
    }
    settle_page_zero(plan);
    /* Their first values are set just before the start, which plain code leaves no room for. */
    if (start != NULL && has_graph(start)) {
        struct code *opening = &code[start->routine->index];
        plan->program->start = ref_new_label(plan->arena, NULL);
        VEC_PUSH(&opening->lines, (struct line){ LINE_LABEL, .ref = plan->program->start });
        move_to_page_zero(plan, opening);
    }
    rewrite_stream(plan);
    for (size_t i = 0; i < plan->unit_count; i++) {
        struct unit *unit = &plan->units[i];
        code[i].why_plain = unit->why_plain;
        if (has_graph(unit))
            compile_unit(plan, unit, &code[i]);
        if (unit_is_optimised(unit))
            VEC_PUSH(&code[i].lines, (struct line){ LINE_ITEMS, .items = unit->data.first });
    }
}

void optimise(struct arena *arena, struct report *report, struct program *program,
              struct code *code)
{
    struct plan plan = { arena, report, program, .unit_count = program->routines.count,
                         .page_zero = page_set_of(0, PAGE_SIZE - 1) };
    plan.units = memory_alloc((plan.unit_count + 1) * sizeof *plan.units);
    for (size_t i = 0; i < plan.unit_count; i++)
        plan.units[i].routine = program->routines.items[i];
    struct unit *start = find_start(&plan);
    survey(&plan);
    import(&plan);
    check_subscripts(&plan);
    improve(&plan, start);
    generate(&plan, start, code);
    for (size_t i = 0; i < plan.unit_count; i++)
        graph_free(&plan.units[i].graph);
    free(plan.units);
    VEC_FREE(&plan.storage);
}
