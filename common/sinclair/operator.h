/* How tightly the operators bind, and which types they take. Both BASICs have the same rules. */
#ifndef COMMON_SINCLAIR_OPERATOR_H
#define COMMON_SINCLAIR_OPERATOR_H

#include <stdbool.h>

enum operand_type {
    TYPE_NONE, /* the parse has failed */
    TYPE_NUMBER,
    TYPE_STRING,
};

/* These are in the ROMs' order. A prefix operator takes all that binds tighter, wherever it is. */
enum operator_priority {
    PRIORITY_NONE,
    PRIORITY_OR,
    PRIORITY_AND,
    PRIORITY_NOT,
    PRIORITY_COMPARE,
    PRIORITY_ADD,
    PRIORITY_MULTIPLY,
    PRIORITY_NEGATE,
    PRIORITY_POWER,
    PRIORITY_FUNCTION,
};

/*
 * What must stand on a binary operator's right, or TYPE_NONE if it cannot follow `left`.
 * Strings can be added, compared, and be on the left of AND.
 */
static inline enum operand_type operator_right_type(enum operator_priority priority, bool is_plus,
                                                    enum operand_type left)
{
    if (left == TYPE_NUMBER || priority == PRIORITY_AND)
        return TYPE_NUMBER;
    return priority == PRIORITY_COMPARE || is_plus ? TYPE_STRING : TYPE_NONE;
}

static inline enum operand_type operator_result_type(enum operator_priority priority,
                                                     enum operand_type left)
{
    return priority == PRIORITY_COMPARE ? TYPE_NUMBER : left;
}

static inline enum operand_type type_if(bool ok, enum operand_type type)
{
    return ok ? type : TYPE_NONE;
}

#endif
