/* The stages of the optimiser: survey the program, import its routines, improve them, make code. */
#include "actionc/opt/optimise.h"

#include "actionc/opt/flow/passes.h"
#include "actionc/opt/globals.h"
#include "actionc/opt/improve.h"
#include "actionc/opt/machine/passes.h"
#include "actionc/opt/survey/survey.h"

static void survey(struct plan *plan)
{
    survey_storage(plan);
    survey_routines(plan);
    survey_pointers(plan);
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
            if (!unit_has_graph(unit))
                continue;
            find_early_reads(&unit->graph);
            ranges_find(unit, false);
            is_news |= survey_subscripts(plan, &unit->graph);
        }
    }
}

static struct unit *find_start(const struct plan *plan)
{
    for (size_t i = plan->unit_count; i-- > 0;) {
        if (ref_equal(plan->units[i].routine->entry, plan->program->start))
            return &plan->units[i];
    }
    return NULL;
}

/* Callees come first, for their callers must know which bytes they take. */
static void generate(struct plan *plan, struct unit *start, struct code *code)
{
    for (size_t i = 0; i < plan->unit_count; i++) {
        if (unit_is_optimised(&plan->units[i]))
            VEC_PUSH(&code[i].lines,
                     (struct line){ LINE_SOURCE, .span = plan->units[i].routine->span });
    }
    settle_page_zero(plan);
    /* Their first values are set just before the start, which plain code leaves no room for. */
    if (start != NULL && unit_has_graph(start)) {
        struct code *opening = &code[start->routine->index];
        plan->program->start = ref_new_label(plan->arena, NULL);
        VEC_PUSH(&opening->lines, (struct line){ LINE_LABEL, .ref = plan->program->start });
        move_to_page_zero(plan, opening);
    }
    rewrite_stream(plan);
    for (size_t i = 0; i < plan->unit_count; i++) {
        struct unit *unit = &plan->units[i];
        code[i].why_plain = unit->why_plain;
        code[i].is_optimised = unit_is_optimised(unit);
        if (unit_has_graph(unit))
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
    improve_routines(&plan, start);
    generate(&plan, start, code);
    for (size_t i = 0; i < plan.unit_count; i++)
        graph_free(&plan.units[i].graph);
    free(plan.units);
    VEC_FREE(&plan.storage);
}
