/* Routines whose end can be reached, for no RETURN is implied there. */
#include "actionc/check/traps.h"

struct checker {
    bool *never_returns; /* for each routine so far; or NULL */
    bool exits, returns; /* an EXIT of this loop, or a RETURN, can be reached */
};

static bool runs_on(struct checker *checker, const struct statement *first);

static bool is_always(const struct expr *condition, bool truth)
{
    if (condition->kind == EXPR_COMPARE && condition->op == OP_EQUAL &&
        expr_is_number(condition->left) && expr_is_number(condition->right))
        return (condition->left->ref.offset == condition->right->ref.offset) == truth;
    return expr_is_number(condition) && (condition->ref.offset != 0) == truth;
}

static bool loop_runs_on(struct checker *checker, const struct statement *loop)
{
    bool outer_exits = checker->exits;
    checker->exits = false;
    bool ends =
        runs_on(checker, loop->body) && loop->until != NULL && !is_always(loop->until, false);
    ends |= checker->exits || loop->kind == STATEMENT_FOR ||
            (loop->value != NULL && !is_always(loop->value, true));
    checker->exits = outer_exits;
    return ends;
}

static bool statement_runs_on(struct checker *checker, const struct statement *statement)
{
    bool any = false;
    switch (statement->kind) {
    case STATEMENT_IF:
        for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next)
            any |= runs_on(checker, arm->body) || (arm->next == NULL && arm->condition != NULL);
        return any;
    case STATEMENT_LOOP:
    case STATEMENT_FOR:
        return loop_runs_on(checker, statement);
    case STATEMENT_EXIT:
        checker->exits = true;
        return false;
    case STATEMENT_RETURN:
        checker->returns = true;
        return false;
    case STATEMENT_BLOCK:
        /* As the last word it is data, or machine code that finds its own way out. */
        checker->returns = true;
        return statement->next != NULL;
    case STATEMENT_CALL:
        return statement->value->symbol->in_library || checker->never_returns == NULL ||
               !checker->never_returns[statement->value->symbol->routine->index];
    default:
        return true;
    }
}

static bool runs_on(struct checker *checker, const struct statement *first)
{
    for (const struct statement *statement = first; statement != NULL;
         statement = statement->next) {
        if (!statement_runs_on(checker, statement))
            return false;
    }
    return true;
}

bool statements_run_on(const struct statement *first)
{
    struct checker checker = { 0 };
    return runs_on(&checker, first);
}

void check_returns(struct report *report, const struct program *program)
{
    size_t count = program->routines.count;
    struct checker checker = { .never_returns = memory_alloc(count + 1) };
    for (size_t i = 0; i < count; i++) {
        const struct routine *routine = program->routines.items[i];
        /* With no statements it is a name for other code, or a slot for an assignment. */
        if (routine->body == NULL || routine->symbol == NULL)
            continue;
        checker.returns = false;
        if (!runs_on(&checker, routine->body)) {
            checker.never_returns[i] = !checker.returns && !routine->symbol->changed;
        } else if (i + 1 < count && program->routines.items[i + 1]->symbol != NULL) {
            report_warning(report, W_MISSING_RETURN, routine->span,
                           "'%s' can reach its end without RETURN, and then runs on into '%s'",
                           routine->symbol->name, program->routines.items[i + 1]->symbol->name);
        } else if (routine->is_function) {
            report_warning(report, W_MISSING_RETURN, routine->span,
                           "'%s' can reach its end without RETURN, and then has no value",
                           routine->symbol->name);
        }
    }
    free(checker.never_returns);
}
