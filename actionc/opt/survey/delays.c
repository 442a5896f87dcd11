/* Loops that only mark time: empty ones, and those that do nothing but count to their own end. */
#include "actionc/opt/survey/survey.h"

/* It only compares variables and constants, or polls through the library. */
static bool is_simple(const struct expr *expr)
{
    if (expr == NULL || expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE)
        return true;
    if (expr->kind == EXPR_CALL)
        return expr->symbol->in_library && is_simple(expr->left);
    return expr_is_condition(expr) && is_simple(expr->left) && is_simple(expr->right);
}

static bool is_variable(const struct expr *expr, struct ref address)
{
    return expr->kind == EXPR_VARIABLE && ref_equal(expr->ref, address);
}

static bool tests(const struct expr *condition, struct ref address)
{
    if (condition == NULL)
        return false;
    if (!expr_is_condition(condition))
        return is_variable(condition, address);
    return tests(condition->left, address) || tests(condition->right, address);
}

/* `v==+1` or `v=v-1`, where the loop tests v. */
static bool is_count(const struct statement *loop, const struct statement *assignment)
{
    struct ref address = assignment->target->ref;
    const struct expr *sum = assignment->value;
    return loop->kind == STATEMENT_LOOP && sum->kind == EXPR_BINARY &&
           (sum->op == OP_ADD || sum->op == OP_SUBTRACT) &&
           (sum->left->kind == EXPR_TARGET || is_variable(sum->left, address)) &&
           expr_is_number(sum->right) && sum->right->ref.offset == 1 &&
           (tests(loop->value, address) || tests(loop->until, address));
}

/* `v=0`, just before a loop that tests v. */
static bool starts_count(const struct statement *assignment)
{
    const struct statement *loop = assignment->next;
    struct ref address = assignment->target->ref;
    return loop != NULL && loop->kind == STATEMENT_LOOP && expr_is_number(assignment->value) &&
           (tests(loop->value, address) || tests(loop->until, address));
}

static bool only_marks_time(const struct statement *loop, const struct statement *statement)
{
    if (statement->kind != STATEMENT_ASSIGN)
        return statement_is_delay(statement);
    return statement->target->kind == EXPR_VARIABLE &&
           (is_count(loop, statement) || starts_count(statement));
}

bool statement_is_delay(const struct statement *statement)
{
    if (statement->kind == STATEMENT_LOOP) {
        bool ends = statement->value != NULL || statement->until != NULL;
        if (!ends || statement->body == NULL || !is_simple(statement->value))
            return false;
    } else if (statement->kind != STATEMENT_FOR) {
        return false;
    }
    for (const struct statement *inner = statement->body; inner != NULL; inner = inner->next) {
        if (!only_marks_time(statement, inner))
            return false;
    }
    return is_simple(statement->until);
}
