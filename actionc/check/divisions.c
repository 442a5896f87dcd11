/*
 * / and MOD take a CARD above 32767 for negative. Most CARDs never get there, so this warns only
 * where such a constant can be followed to the operator.
 */
#include "actionc/check/traps.h"
#include "actionc/tree/walk.h"

/* For one variable. Each is a value above 32767 that it gets, or 0. */
struct largeness {
    uint16_t anywhere;
    uint16_t here; /* counts only in `routine`, whose own latest assignment it is */
    const struct routine *routine;
};

struct checker {
    struct report *report; /* NULL while the values are being gathered */
    struct largeness *variables;
    const struct routine *routine;
    const struct expr *target;         /* of the assignment under way, or NULL */
    unsigned depth;                    /* of statements */
    VEC(const struct expr *) narrowed; /* in this statement, what is cut to a BYTE */
};

static bool is_card(const struct expr *expr)
{
    return expr != NULL && expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_VARIABLE &&
           expr->type == TYPE_CARD;
}

static uint16_t if_large(unsigned long value)
{
    return value > INT16_MAX && value <= UINT16_MAX ? (uint16_t)value : 0;
}

static uint16_t large_value(const struct checker *checker, const struct expr *expr)
{
    if (expr->kind == EXPR_TARGET)
        expr = checker->target;
    if (expr_is_number(expr))
        return expr->is_literal || expr->type == TYPE_CARD ? if_large(expr->ref.offset) : 0;
    if (is_card(expr)) {
        const struct largeness *known = &checker->variables[expr->symbol->index];
        return known->routine == checker->routine ? known->here : known->anywhere;
    }
    if (expr->kind != EXPR_BINARY)
        return 0;
    if (expr->op == OP_MULTIPLY && expr_is_number(expr->left) && expr_is_number(expr->right))
        return if_large((unsigned long)expr->left->ref.offset * expr->right->ref.offset);
    if (expr->op != OP_ADD && expr->op != OP_SUBTRACT)
        return 0;
    uint16_t left = large_value(checker, expr->left);
    if (expr->op == OP_SUBTRACT)
        return expr_is_number(expr->right) ? if_large(left - expr->right->ref.offset) : 0;
    return left != 0 ? left : large_value(checker, expr->right);
}

/* Inside an IF or a loop, a small value may not be the one that is left. */
static void note_value(struct checker *checker, const struct symbol *variable, uint16_t value)
{
    struct largeness *known = &checker->variables[variable->index];
    if (value == 0 && checker->depth > 1)
        return;
    if (checker->report == NULL && value != 0)
        known->anywhere = value;
    known->here = value;
    known->routine = checker->routine;
}

/* The page of an address is the low byte of even a signed quotient, and programs use that. */
static bool takes_page(const struct checker *checker, const struct expr *division, uint16_t value)
{
    if (division->op != OP_DIVIDE || !expr_is_number(division->right) ||
        division->right->ref.offset != PAGE_SIZE || value % PAGE_SIZE != 0)
        return false;
    for (size_t i = 0; i < checker->narrowed.count; i++) {
        if (checker->narrowed.items[i] == division)
            return true;
    }
    return false;
}

static void check_division(struct checker *checker, const struct expr *division)
{
    uint16_t left = large_value(checker, division->left);
    uint16_t value = left != 0 ? left : large_value(checker, division->right);
    if (value != 0 && !takes_page(checker, division, value))
        report_warning(checker->report, W_SIGNED_DIVISION, division->span,
                       "%s is signed even for a CARD, so %u counts as %d here",
                       division->op == OP_DIVIDE ? "'/'" : "MOD", value, (int16_t)value);
}

static void visit_expr(void *context, const struct expr *expr)
{
    struct checker *checker = context;
    if (checker->report != NULL && expr->kind == EXPR_BINARY &&
        (expr->op == OP_DIVIDE || expr->op == OP_REMAINDER))
        check_division(checker, expr);
    if (checker->report != NULL || expr->kind != EXPR_CALL || expr->symbol->routine->addressed)
        return;
    struct symbol *const *parameter = expr->symbol->routine->parameters;
    for (const struct expr *argument = expr->left; argument != NULL; argument = argument->next) {
        struct largeness *known = &checker->variables[(*parameter++)->index];
        known->anywhere = MAX(known->anywhere, large_value(checker, argument));
    }
}

static void find_narrowed(void *context, const struct expr *expr)
{
    struct checker *checker = context;
    if (expr->kind != EXPR_CALL)
        return;
    struct symbol *const *parameter = expr->symbol->routine->parameters;
    for (const struct expr *argument = expr->left; argument != NULL; argument = argument->next) {
        if (symbol_cell_type(*parameter++) == TYPE_BYTE)
            VEC_PUSH(&checker->narrowed, argument);
    }
}

static void enter(void *context, const struct statement *statement)
{
    struct checker *checker = context;
    checker->depth++;
    checker->target = statement->target;
    checker->narrowed.count = 0;
    walk_expr(statement->value, &(struct visitor){ checker, .expr = find_narrowed });
    if (statement->target != NULL && statement->target->type == TYPE_BYTE)
        VEC_PUSH(&checker->narrowed, statement->value);
    if (statement->kind == STATEMENT_FOR && is_card(statement->target))
        note_value(checker, statement->target->symbol, large_value(checker, statement->limit));
}

static void leave(void *context, const struct statement *statement)
{
    struct checker *checker = context;
    if (statement->kind == STATEMENT_ASSIGN && is_card(statement->target))
        note_value(checker, statement->target->symbol, large_value(checker, statement->value));
    checker->depth--;
}

/* Backwards while gathering, so that callers come before the routines that they call. */
static void walk_program(struct checker *checker, const struct program *program)
{
    size_t count = program->routines.count;
    for (size_t i = 0; i < program->variables.count; i++)
        checker->variables[i].routine = NULL;
    for (size_t i = 0; i < count; i++) {
        checker->routine = program->routines.items[checker->report != NULL ? i : count - 1 - i];
        walk_statements(checker->routine->body,
                        &(struct visitor){ checker, enter, visit_expr, leave });
    }
}

void check_divisions(struct report *report, const struct program *program)
{
    struct checker checker = { 0 };
    checker.variables = memory_alloc((program->variables.count + 1) * sizeof *checker.variables);
    for (size_t i = 0; i < program->variables.count; i++)
        checker.variables[i].anywhere = if_large(program->variables.items[i]->initial);
    walk_program(&checker, program);
    checker.report = report;
    walk_program(&checker, program);
    free(checker.variables);
    VEC_FREE(&checker.narrowed);
}
