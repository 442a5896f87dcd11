/* Builds expressions by the language's rules for types and for folding constants. */
#ifndef ACTIONC_TREE_EXPR_H
#define ACTIONC_TREE_EXPR_H

#include "actionc/tree/tree.h"

/* A copy in the arena, with `height` and `has_call` worked out. */
struct expr *expr_new(struct arena *arena, struct expr expr);

/* Stands for what has been reported, so that nothing more is said of it. */
struct expr *expr_error(struct arena *arena, struct span span);
struct expr *expr_constant(struct arena *arena, struct span span, enum type type, struct ref ref);

/* A literal below 256 is a BYTE; any other has `wide_type`. */
struct expr *expr_literal(struct arena *arena, struct span span, uint16_t value,
                          enum type wide_type);
struct expr *expr_string(struct arena *arena, struct span span, struct bytes counted);

/* A declared name on its own, as a value. */
struct expr *expr_name(struct arena *arena, struct span span, struct symbol *symbol);
struct expr *expr_negate(struct arena *arena, struct span span, struct expr *operand);
struct expr *expr_binary(struct arena *arena, struct span span, enum operation op,
                         struct expr *left, struct expr *right);

#endif
