/* A routine that calls itself shares its cells with that call. Plain code stacks a partial result
 * that is waiting; optimised code cannot. */
#include "actionc/opt/survey/survey.h"

static bool is_direct(const struct expr *expr)
{
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE || expr->kind == EXPR_TARGET;
}

static bool in_expr(const struct routine *routine, const struct expr *expr, bool holding);

/* As a value, a condition holds its result from the start. */
static bool in_value(const struct routine *routine, const struct expr *expr, bool holding)
{
    return expr != NULL && in_expr(routine, expr, holding || expr_is_condition(expr));
}

static bool in_expr(const struct routine *routine, const struct expr *expr, bool holding)
{
    if (expr == NULL || !expr->has_call)
        return false;
    if (expr->kind == EXPR_LOGICAL)
        return in_expr(routine, expr->left, holding) || in_expr(routine, expr->right, holding);
    if (expr->right != NULL)
        return in_value(routine, expr->left, holding) ||
               in_value(routine, expr->right, holding || !is_direct(expr->left));
    bool found = expr->kind == EXPR_CALL && expr->symbol->routine == routine && holding;
    for (const struct expr *child = expr->left; child != NULL && !found; child = child->next)
        found = in_expr(routine, child, true);
    return found;
}

bool statement_recurses_holding(const struct routine *routine, const struct statement *statement)
{
    bool has_place = statement->target != NULL && !is_direct(statement->target);
    bool found = statement->kind == STATEMENT_LOOP ? in_expr(routine, statement->value, false)
                                                   : in_value(routine, statement->value, has_place);
    for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next)
        found |= in_expr(routine, arm->condition, false);
    return found || in_expr(routine, statement->target, true) ||
           in_value(routine, statement->limit, false) ||
           in_value(routine, statement->step, false) || in_expr(routine, statement->until, false);
}
