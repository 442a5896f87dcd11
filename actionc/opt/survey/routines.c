/* Which routines a program can reach, and which of them must keep the cartridge's form. */
#include "actionc/check/traps.h"
#include "actionc/opt/survey/survey.h"
#include "actionc/tree/walk.h"

/* Past these the optimiser would be slow. A program that fills the memory has about 15,000 parts,
 * and the cartridge has room for 256 globals and 256 locals. */
#define SIZE_LIMIT 50000
#define VARIABLE_LIMIT 4096
#define LOCAL_LIMIT 256
#define LOOP_DEPTH_LIMIT 24

struct search {
    struct plan *plan;
    struct unit *unit;
    VEC(struct unit *) waiting;
    size_t size;    /* of all that is reached, in statements and parts of expressions */
    unsigned depth; /* of loops */
};

static struct unit *next_with_code(const struct plan *plan, const struct unit *unit)
{
    for (size_t i = unit->routine->index + 1; i < plan->unit_count; i++) {
        if (unit_has_code(&plan->units[i]))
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
    if (exposed)
        unit_keep_plain(unit, "its address is taken, or that of a routine which leads to it");
    search->plan->has_handlers |= exposed && unit_has_code(unit) && !unit->is_data;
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
    if (callee->moves_stack)
        unit_keep_plain(caller, "it calls machine code that works on the stack");

    /* The missing arguments are whatever plain code has left lying about. */
    unsigned count = 0;
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next)
        count++;
    if (count < callee->routine->parameter_count && !callee->has_block && unit_has_code(callee)) {
        unit_keep_plain(caller, "it makes a call with too few arguments");
        unit_keep_plain(callee, "it is called with too few arguments");
    }
}

static bool names_scratch(const struct expr *expr)
{
    struct extent fixed = expr_fixed_bytes(expr);
    for (unsigned at = fixed.address; at < MIN(fixed.address + fixed.size, PAGE_SIZE); at++) {
        if (is_plain_scratch(at))
            return true;
    }
    return false;
}

static void note_expr(void *context, const struct expr *expr)
{
    struct search *search = context;
    const struct storage *storage = storage_at(expr->ref);
    if (expr->kind == EXPR_CALL)
        note_call(search, expr);
    else if (expr->symbol != NULL && expr->symbol->kind == SYMBOL_ROUTINE)
        reach(search, plan_unit(search->plan, expr->symbol->routine), true);
    else if (storage != NULL)
        reach(search, storage->entered, true);
    bool needs_helper = expr->kind == EXPR_BINARY && expr->op >= OP_MULTIPLY;
    if (needs_helper && search->plan->has_own_helpers)
        unit_keep_plain(search->unit, "it uses arithmetic that the program has SET");
    if (names_scratch(expr))
        unit_keep_plain(search->unit, "it names the compiler's scratch in page zero");
    search->size++;
}

static void note_delay_call(void *context, const struct expr *expr)
{
    struct unit *unit = context;
    if (expr->kind == EXPR_CALL && !expr->symbol->in_library)
        unit_keep_plain(unit, "it calls a routine for the limit of a delay");
}

static bool is_loop(const struct statement *statement)
{
    return statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_FOR;
}

static void note_statement(void *context, const struct statement *statement)
{
    struct search *search = context;
    struct unit *unit = search->unit;
    const struct routine *routine = unit->routine;
    if (statement_is_delay(statement)) {
        struct statement alone = *statement;
        alone.next = NULL;
        unit->has_delay = true;
        walk_statements(&alone, &(struct visitor){ unit, .expr = note_delay_call });
    }
    if (statement_recurses_holding(routine, statement))
        unit_keep_plain(unit, "it calls itself in the middle of an expression");
    search->size++;
    search->depth += is_loop(statement);
    if (search->depth > LOOP_DEPTH_LIMIT)
        unit_keep_plain(unit, "its loops are nested too deeply");
}

static void leave_statement(void *context, const struct statement *statement)
{
    struct search *search = context;
    search->depth -= is_loop(statement);
}

/* It runs through the next routine's variables too, so those are as good as code. */
static void run_on(struct search *search, struct unit *unit)
{
    struct unit *next = next_with_code(search->plan, unit);
    if (next == NULL)
        return;
    unit_keep_plain(unit, "it can run on into the next routine");
    unit_keep_plain(next, "the routine before can run on into it");
    unit->calls_optimised = true;
    reach(search, next, unit->is_exposed);
}

static void visit(struct search *search, struct unit *unit)
{
    search->unit = unit;
    walk_statements(unit->routine->body,
                    &(struct visitor){ search, note_statement, note_expr, leave_statement });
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
    if (!unit_has_code(unit))
        unit->runs_on = routine->entry.label != NULL && routine->entry.label->storage != NULL;
    if (unit->has_block || unit->has_set || routine->addressed)
        unit_keep_plain(unit, "it has a code block, a SET or an address of its own");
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

static void apply_limits(struct plan *plan, size_t size)
{
    const struct program *program = plan->program;
    for (size_t i = 0; i + LOCAL_LIMIT < program->variables.count; i++) {
        const struct routine *owner = program->variables.items[i]->owner;
        if (owner != NULL && owner == program->variables.items[i + LOCAL_LIMIT]->owner)
            unit_keep_plain(plan_unit(plan, owner), "it has too many locals");
    }
    if (size <= SIZE_LIMIT && program->variables.count <= VARIABLE_LIMIT)
        return;
    for (size_t i = 0; i < plan->unit_count; i++)
        unit_keep_plain(&plan->units[i], "the program is too large");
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
    apply_limits(plan, search.size);
}
