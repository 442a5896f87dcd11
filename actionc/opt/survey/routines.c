/* Which routines a program can reach, and which of them must keep the cartridge's form. */
#include "actionc/check/traps.h"
#include "actionc/opt/survey/survey.h"
#include "actionc/tree/walk.h"

struct search {
    struct plan *plan;
    struct unit *unit;
    VEC(struct unit *) waiting;
};

static bool has_code(const struct unit *unit)
{
    return !unit->routine->addressed || unit->routine->body != NULL;
}

static struct unit *next_with_code(const struct plan *plan, const struct unit *unit)
{
    for (size_t i = unit->routine->index + 1; i < plan->unit_count; i++) {
        if (has_code(&plan->units[i]))
            return &plan->units[i];
    }
    return NULL;
}

static void reach(struct search *search, struct unit *unit, bool exposed)
{
    if (unit == NULL || (unit->is_reached && (unit->is_exposed || !exposed)))
        return;
    unit->is_reached = unit->is_kept = true;
    unit->is_exposed |= exposed;
    unit->is_plain |= exposed;
    search->plan->has_handlers |= exposed && has_code(unit) && !unit->is_data;
    VEC_PUSH(&search->waiting, unit);
}

static void note_call(struct search *search, const struct expr *call)
{
    struct unit *caller = search->unit;
    struct unit *callee = plan_unit(search->plan, call->symbol->routine);
    if (callee == NULL)
        return;
    reach(search, callee, caller->is_exposed);
    caller->is_recursive |= callee == caller;
    caller->is_plain |= callee->moves_stack;

    /* The missing arguments are whatever plain code has left lying about. */
    unsigned count = 0;
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next)
        count++;
    if (count < callee->routine->parameter_count && !callee->has_block && has_code(callee))
        caller->is_plain = callee->is_plain = true;
}

static bool names_scratch(const struct expr *expr)
{
    struct ref address = expr->kind == EXPR_ELEMENT ? expr->symbol->address : expr->ref;
    bool is_place = expr->kind == EXPR_VARIABLE || expr->kind == EXPR_ELEMENT;
    return is_place && address.label == NULL && is_plain_scratch(address.offset);
}

static void note_expr(void *context, const struct expr *expr)
{
    struct search *search = context;
    const struct storage *storage = expr->ref.label != NULL ? expr->ref.label->storage : NULL;
    if (expr->kind == EXPR_CALL)
        note_call(search, expr);
    else if (expr->symbol != NULL && expr->symbol->kind == SYMBOL_ROUTINE)
        reach(search, plan_unit(search->plan, expr->symbol->routine), true);
    else if (storage != NULL)
        reach(search, storage->entered, true);
    bool needs_helper = expr->kind == EXPR_BINARY && expr->op >= OP_MULTIPLY;
    search->unit->is_plain |=
        names_scratch(expr) || (needs_helper && search->plan->has_own_helpers);
}

static void note_delay_call(void *context, const struct expr *expr)
{
    struct unit *unit = context;
    unit->is_plain |= expr->kind == EXPR_CALL && !expr->symbol->in_library;
}

static bool is_direct(const struct expr *expr)
{
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE || expr->kind == EXPR_TARGET;
}

/* Whether a partial result is waiting when the routine calls itself. Plain code stacks those. */
static bool recurses_holding(const struct routine *routine, const struct expr *expr, bool holding)
{
    if (expr == NULL || !expr->has_call)
        return false;
    if (expr->kind == EXPR_CALL && expr->symbol->routine == routine && holding)
        return true;
    holding |= expr->kind == EXPR_CALL || expr->kind == EXPR_ELEMENT;
    for (const struct expr *child = expr->left; child != NULL; child = child->next) {
        if (recurses_holding(routine, child,
                             holding || (expr_is_condition(child) && !expr_is_condition(expr))))
            return true;
    }
    return expr->right != NULL && recurses_holding(routine, expr->right,
                                                   holding || (expr->kind != EXPR_LOGICAL &&
                                                               (!is_direct(expr->left) ||
                                                                expr_is_condition(expr->right))));
}

static bool value_recurses_holding(const struct routine *routine, const struct expr *expr,
                                   bool holding)
{
    return expr != NULL && recurses_holding(routine, expr, holding || expr_is_condition(expr));
}

static void note_statement(void *context, const struct statement *statement)
{
    struct unit *unit = ((struct search *)context)->unit;
    const struct routine *routine = unit->routine;
    if (statement_is_delay(statement)) {
        struct statement alone = *statement;
        alone.next = NULL;
        unit->has_delay = true;
        walk_statements(&alone, &(struct visitor){ unit, .expr = note_delay_call });
    }
    bool has_place = statement->target != NULL && !is_direct(statement->target);
    bool holds = recurses_holding(routine, statement->target, true) ||
                 (statement->kind == STATEMENT_LOOP
                      ? recurses_holding(routine, statement->value, false)
                      : value_recurses_holding(routine, statement->value, has_place)) ||
                 value_recurses_holding(routine, statement->limit, false) ||
                 value_recurses_holding(routine, statement->step, false) ||
                 recurses_holding(routine, statement->until, false);
    for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next)
        holds |= recurses_holding(routine, arm->condition, false);
    unit->is_plain |= holds;
}

/* It runs through the next routine's variables too, so those are as good as code. */
static void run_on(struct search *search, struct unit *unit)
{
    struct unit *next = next_with_code(search->plan, unit);
    if (next == NULL)
        return;
    unit->is_plain = next->is_plain = unit->calls_optimised = true;
    reach(search, next, unit->is_exposed);
}

static void visit(struct search *search, struct unit *unit)
{
    search->unit = unit;
    walk_statements(unit->routine->body,
                    &(struct visitor){ search, .enter = note_statement, .expr = note_expr });
    if (unit->runs_on)
        run_on(search, unit);
}

static void read_routine(struct plan *plan, struct unit *unit)
{
    const struct routine *routine = unit->routine;
    survey_blocks(plan, unit);
    if (!unit->has_block)
        unit->runs_on = statements_run_on(routine->body);
    /* With no body, `=*` is one more name for the code that follows. */
    if (!has_code(unit))
        unit->runs_on = routine->entry.label != NULL && routine->entry.label->storage != NULL;
    unit->is_plain |= unit->has_block || unit->has_set || routine->addressed;
}

static void find_roots(struct search *search)
{
    struct plan *plan = search->plan;
    for (size_t i = 0; i < plan->unit_count; i++) {
        struct unit *unit = &plan->units[i];
        const struct symbol *symbol = unit->routine->symbol;
        if (symbol != NULL && symbol->address_taken)
            reach(search, unit, true);
        /* Machine code and data are reached by offsets from one another, which do not show. */
        if (unit->has_block && !unit->has_statements)
            unit->is_kept = true;
        else if (unit->is_kept || unit->has_set)
            reach(search, unit, false);
        if (ref_equal(unit->routine->entry, plan->program->start))
            reach(search, unit, false);
    }
}

void survey_routines(struct plan *plan)
{
    struct search search = { .plan = plan };
    for (size_t i = 0; i < plan->unit_count; i++)
        read_routine(plan, &plan->units[i]);
    find_roots(&search);
    while (search.waiting.count > 0)
        visit(&search, search.waiting.items[--search.waiting.count]);
    VEC_FREE(&search.waiting);
}
