#include "actionc/tree/walk.h"

void walk_expr(const struct expr *expr, const struct visitor *visitor)
{
    if (expr == NULL || visitor->expr == NULL)
        return;
    for (const struct expr *child = expr->left; child != NULL; child = child->next)
        walk_expr(child, visitor);
    walk_expr(expr->right, visitor);
    visitor->expr(visitor->context, expr);
}

void walk_statements(const struct statement *first, const struct visitor *visitor)
{
    for (const struct statement *statement = first; statement != NULL;
         statement = statement->next) {
        if (visitor->enter != NULL)
            visitor->enter(visitor->context, statement);
        walk_expr(statement->target, visitor);
        walk_expr(statement->value, visitor);
        walk_expr(statement->limit, visitor);
        walk_expr(statement->step, visitor);
        for (const struct arm *arm = statement->arms; arm != NULL; arm = arm->next) {
            walk_expr(arm->condition, visitor);
            walk_statements(arm->body, visitor);
        }
        walk_statements(statement->body, visitor);
        walk_expr(statement->until, visitor);
        if (visitor->leave != NULL)
            visitor->leave(visitor->context, statement);
    }
}
