/*
 * Warnings about routines: calls with too few arguments, recursion, and a missing RETURN.
 *
 * A routine can call only itself and earlier ones, unless one is assigned to another. So the call
 * graph is searched for cycles only in a program that has such an assignment.
 */
#include <string.h>

#include "actionc/check/check.h"

/* Each routine may search all the others. A program that takes more steps is too large to load. */
#define MOST_STEPS (1U << 26)

struct callees {
    VEC(const struct routine *) routines; /* that it calls, or has been assigned */
    size_t search;                        /* the latest that came through it */
};

struct call_checker {
    struct reporter *report;
    const struct routine *routine;
    struct callees *graph; /* for each routine */
    bool has_assignments;  /* without them, calls lead only backwards */
    size_t search, steps;
};

static unsigned values_in_format(struct bytes format)
{
    unsigned count = 0;
    for (size_t i = 1; i + 1 < format.len; i++) {
        if (format.data[i] != '%')
            continue;
        i++;
        count += format.data[i] != '%' && format.data[i] != 'E';
    }
    return count;
}

static unsigned arguments_needed(const struct expr *call)
{
    const struct symbol *callee = call->symbol;
    const struct routine *routine = callee->routine;
    if (is_word(callee->name, strlen(callee->name), "PrintF"))
        return callee->in_library && call->left != NULL && call->left->kind == EXPR_STRING
                   ? 1 + values_in_format(call->left->bytes)
                   : 1;
    if (ref_equal(routine->entry, (struct ref){ NULL, ERROR_JUMP }))
        return MIN(1, routine->parameter_count);
    /* Few devices read the second auxiliary byte, and OSS's own programs leave it out. */
    if (callee->in_library && is_word(callee->name, strlen(callee->name), "Open"))
        return routine->parameter_count - 1;
    /* Machine code may take what it needs, and so may a routine that walks along its parameters. */
    if (routine->addressed && !callee->in_library)
        return 0;
    for (unsigned i = 0; i < routine->parameter_count; i++) {
        if (routine->parameters[i]->address_taken)
            return i;
    }
    return routine->parameter_count;
}

static void check_arguments(struct reporter *report, const struct expr *call)
{
    unsigned given = call_argument_count(call);
    unsigned needed = arguments_needed(call);
    if (given < needed)
        reporter_warning(report, W_TOO_FEW_ARGUMENTS, call->span,
                         "'%s' needs %u argument%s and gets %u; the rest will be whatever was left",
                         call->symbol->name, needed, needed == 1 ? "" : "s", given);
}

static bool is_own_routine(const struct expr *expr)
{
    return expr->symbol != NULL && expr->symbol->kind == SYMBOL_ROUTINE &&
           !expr->symbol->in_library;
}

static void note_assignment(void *context, const struct statement *statement)
{
    struct call_checker *checker = context;
    if (statement->kind != STATEMENT_ASSIGN || !is_own_routine(statement->target) ||
        !is_own_routine(statement->value) || statement->value->kind == EXPR_CALL)
        return;
    VEC_PUSH(&checker->graph[statement->target->symbol->routine->index].routines,
             statement->value->symbol->routine);
    checker->has_assignments = true;
}

static void note_call(void *context, const struct expr *expr)
{
    struct call_checker *checker = context;
    if (expr->kind == EXPR_CALL && is_own_routine(expr))
        VEC_PUSH(&checker->graph[checker->routine->index].routines, expr->symbol->routine);
}

/* A routine that has been searched in vain for this caller is not searched again. */
static bool leads_back(struct call_checker *checker, const struct routine *callee)
{
    VEC(const struct routine *) waiting = { 0 };
    bool found = false;
    VEC_PUSH(&waiting, callee);
    while (waiting.count > 0 && !found) {
        const struct routine *routine = waiting.items[--waiting.count];
        struct callees *callees = &checker->graph[routine->index];
        found = routine == checker->routine;
        if (found || !checker->has_assignments || callees->search == checker->search ||
            checker->steps > MOST_STEPS)
            continue;
        callees->search = checker->search;
        checker->steps += callees->routines.count;
        for (size_t i = 0; i < callees->routines.count; i++)
            VEC_PUSH(&waiting, callees->routines.items[i]);
    }
    VEC_FREE(&waiting);
    checker->search += found;
    return found;
}

static void check_call(void *context, const struct expr *expr)
{
    struct call_checker *checker = context;
    if (expr->kind != EXPR_CALL)
        return;
    check_arguments(checker->report, expr);
    if (is_own_routine(expr) && leads_back(checker, expr->symbol->routine))
        reporter_warning(checker->report, W_RECURSION, expr->span,
                         "'%s' %s, and all its calls share one set of parameters and locals",
                         checker->routine->symbol->name,
                         expr->symbol->routine == checker->routine
                             ? "calls itself"
                             : "is called again through this");
}

void actionc_check_calls(struct reporter *report, const struct program *program)
{
    size_t count = program->routines.count;
    struct call_checker checker = { report,
                                    .graph = memory_alloc((count + 1) * sizeof *checker.graph) };
    const struct tree_visitor passes[] = {
        { &checker, note_assignment, note_call, NULL },
        { &checker, NULL, check_call, NULL },
    };
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t i = 0; i < count; i++) {
            checker.routine = program->routines.items[i];
            checker.search++;
            statements_walk(checker.routine->body, &passes[pass]);
        }
    }
    for (size_t i = 0; i < count; i++)
        VEC_FREE(&checker.graph[i].routines);
    free(checker.graph);
}

/* No RETURN is implied at the end of a routine: control falls into the next one. */

struct reachability {
    bool *never_returns; /* for each routine so far; or NULL */
    bool exits, returns; /* an EXIT of this loop, or a RETURN, can be reached */
};

static bool falls_through(struct reachability *state, const struct statement *first);

static bool is_always(const struct expr *condition, bool truth)
{
    if (condition->kind == EXPR_COMPARE && condition->op == OP_EQUAL &&
        expr_is_number(condition->left) && expr_is_number(condition->right))
        return (condition->left->ref.offset == condition->right->ref.offset) == truth;
    return expr_is_number(condition) && (condition->ref.offset != 0) == truth;
}

static bool loop_falls_through(struct reachability *state, const struct statement *loop)
{
    bool outer_exits = state->exits;
    state->exits = false;
    bool ends =
        falls_through(state, loop->body) && loop->until != NULL && !is_always(loop->until, false);
    ends |= state->exits || loop->kind == STATEMENT_FOR ||
            (loop->value != NULL && !is_always(loop->value, true));
    state->exits = outer_exits;
    return ends;
}

static bool statement_falls_through(struct reachability *state, const struct statement *statement)
{
    bool any = false;
    switch (statement->kind) {
    case STATEMENT_IF:
        for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next)
            any |= falls_through(state, arm->body) || (arm->next == NULL && arm->condition != NULL);
        return any;
    case STATEMENT_LOOP:
    case STATEMENT_FOR:
        return loop_falls_through(state, statement);
    case STATEMENT_EXIT:
        state->exits = true;
        return false;
    case STATEMENT_RETURN:
        state->returns = true;
        return false;
    case STATEMENT_BLOCK:
        /* As the last statement, a block is data, or machine code that returns by itself. */
        state->returns = true;
        return statement->next != NULL;
    case STATEMENT_CALL:
        return statement->value->symbol->in_library || state->never_returns == NULL ||
               !state->never_returns[statement->value->symbol->routine->index];
    default:
        return true;
    }
}

static bool falls_through(struct reachability *state, const struct statement *first)
{
    for (const struct statement *statement = first; statement != NULL;
         statement = statement->next) {
        if (!statement_falls_through(state, statement))
            return false;
    }
    return true;
}

bool statements_fall_through(const struct statement *first)
{
    struct reachability state = { 0 };
    return falls_through(&state, first);
}

void actionc_check_returns(struct reporter *report, const struct program *program)
{
    size_t count = program->routines.count;
    struct reachability state = { .never_returns = memory_alloc(count + 1) };
    for (size_t i = 0; i < count; i++) {
        const struct routine *routine = program->routines.items[i];
        /* With no statements it is a name for other code, or a slot for an assignment. */
        if (routine->body == NULL || routine->symbol == NULL)
            continue;
        state.returns = false;
        if (!falls_through(&state, routine->body)) {
            state.never_returns[i] = !state.returns && !routine->symbol->changed;
        } else if (i + 1 < count && program->routines.items[i + 1]->symbol != NULL) {
            reporter_warning(report, W_MISSING_RETURN, routine->span,
                             "'%s' can reach its end without RETURN, and then runs on into '%s'",
                             routine->symbol->name, program->routines.items[i + 1]->symbol->name);
        } else if (routine->is_function) {
            reporter_warning(report, W_MISSING_RETURN, routine->span,
                             "'%s' can reach its end without RETURN, and then has no value",
                             routine->symbol->name);
        }
    }
    free(state.never_returns);
}
