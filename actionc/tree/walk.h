/* Visits the parts of a routine in the order of the source. */
#ifndef ACTIONC_TREE_WALK_H
#define ACTIONC_TREE_WALK_H

#include "actionc/tree/tree.h"

/* Each function may be NULL. */
struct visitor {
    void *context;
    void (*enter)(void *context, const struct statement *statement);
    void (*expr)(void *context, const struct expr *expr); /* after its operands */
    void (*leave)(void *context, const struct statement *statement);
};

void walk_statements(const struct statement *first, const struct visitor *visitor);

/* `expr` may be NULL. */
void walk_expr(const struct expr *expr, const struct visitor *visitor);

#endif
