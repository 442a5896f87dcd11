/* Calls with too few arguments, and calls that come back to their own routine. */
#include <string.h>

#include "actionc/check/traps.h"
#include "actionc/tree/walk.h"

/* Each routine may search all the others. A program that takes more steps is too large to load. */
#define MOST_STEPS (1U << 26)

struct callees {
    VEC(const struct routine *) routines; /* that it calls, or has been assigned */
    size_t search;                        /* the latest that came through it */
};

struct checker {
    struct report *report;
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

static void check_arguments(struct report *report, const struct expr *call)
{
    unsigned given = 0;
    for (const struct expr *argument = call->left; argument != NULL; argument = argument->next)
        given++;
    unsigned needed = arguments_needed(call);
    if (given < needed)
        report_warning(report, W_TOO_FEW_ARGUMENTS, call->span,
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
    struct checker *checker = context;
    if (statement->kind != STATEMENT_ASSIGN || !is_own_routine(statement->target) ||
        !is_own_routine(statement->value) || statement->value->kind == EXPR_CALL)
        return;
    VEC_PUSH(&checker->graph[statement->target->symbol->routine->index].routines,
             statement->value->symbol->routine);
    checker->has_assignments = true;
}

static void note_call(void *context, const struct expr *expr)
{
    struct checker *checker = context;
    if (expr->kind == EXPR_CALL && is_own_routine(expr))
        VEC_PUSH(&checker->graph[checker->routine->index].routines, expr->symbol->routine);
}

/* A routine that has been searched in vain for this caller is not searched again. */
static bool leads_back(struct checker *checker, const struct routine *callee)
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
    struct checker *checker = context;
    if (expr->kind != EXPR_CALL)
        return;
    check_arguments(checker->report, expr);
    if (is_own_routine(expr) && leads_back(checker, expr->symbol->routine))
        report_warning(checker->report, W_RECURSION, expr->span,
                       "'%s' %s, and all its calls share one set of parameters and locals",
                       checker->routine->symbol->name,
                       expr->symbol->routine == checker->routine ? "calls itself"
                                                                 : "is called again through this");
}

void check_calls(struct report *report, const struct program *program)
{
    size_t count = program->routines.count;
    struct checker checker = { report, .graph = memory_alloc((count + 1) * sizeof *checker.graph) };
    const struct visitor passes[] = {
        { &checker, note_assignment, note_call, NULL },
        { &checker, NULL, check_call, NULL },
    };
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++) {
        for (size_t i = 0; i < count; i++) {
            checker.routine = program->routines.items[i];
            checker.search++;
            walk_statements(checker.routine->body, &passes[pass]);
        }
    }
    for (size_t i = 0; i < count; i++)
        VEC_FREE(&checker.graph[i].routines);
    free(checker.graph);
}
