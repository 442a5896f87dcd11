/* An AND or OR that cannot be right, or that stands alone among tests of the same form. */
#include "actionc/proof/checks.h"
#include "actionc/tree/walk.h"

/* Among this many pairs on each side, so many must agree, and none side with the odd one. */
#define NEIGHBOURS 6
#define WITNESSES 3

/* Two comparisons of a variable with a number, joined. */
struct pair {
    const struct expr *joint;
    const struct expr *left, *right;
};

struct pairs {
    struct pair *items;
    size_t count, capacity;
};

/* A negative number is kept as a subtraction from zero, unless it was folded. */
static bool is_number(const struct expr *expr)
{
    return expr_is_number(expr) ||
           (expr->kind == EXPR_BINARY && is_number(expr->left) && is_number(expr->right));
}

static bool is_test(const struct expr *expr)
{
    return expr->kind == EXPR_COMPARE && expr->left->symbol != NULL && is_number(expr->right);
}

static void gather(void *context, const struct expr *expr)
{
    if (expr->kind != EXPR_LOGICAL)
        return;
    /* In A AND B AND C the second AND stands between B and C. */
    bool is_chain = expr->left->kind == EXPR_LOGICAL && !expr->left->parenthesised;
    const struct expr *left = is_chain ? expr->left->right : expr->left;
    bool is_nested = expr->right->kind == EXPR_LOGICAL && !expr->right->parenthesised;
    const struct expr *right = is_nested ? expr->right->left : expr->right;
    if (is_test(left) && is_test(right))
        VEC_PUSH((struct pairs *)context, (struct pair){ expr, left, right });
}

static bool are_alike(const struct expr *a, const struct expr *b)
{
    return a->op == b->op && a->left->symbol == b->left->symbol;
}

/* How many neighbours have the pair's form and the other word; 0 if any has the same word. */
static size_t count_witnesses(const struct pairs *pairs, size_t index)
{
    const struct pair *pair = &pairs->items[index];
    size_t count = 0;
    for (size_t i = index - MIN(index, NEIGHBOURS); i < MIN(pairs->count, index + NEIGHBOURS + 1);
         i++) {
        const struct pair *other = &pairs->items[i];
        if (i == index || !are_alike(pair->left, other->left) ||
            !are_alike(pair->right, other->right))
            continue;
        if (other->joint->op == pair->joint->op)
            return 0;
        count++;
    }
    return count;
}

/* As in X=1 AND X=2. A variable at a fixed address may be a register, which changes by itself. */
static bool is_foregone(const struct pair *pair)
{
    const struct expr *a = pair->left;
    const struct expr *b = pair->right;
    return a == pair->joint->left && b == pair->joint->right && are_alike(a, b) &&
           a->left->kind == EXPR_VARIABLE && b->left->kind == EXPR_VARIABLE &&
           a->left->ref.label != NULL && a->left->ref.offset == b->left->ref.offset &&
           expr_is_number(a->right) && expr_is_number(b->right) &&
           a->right->ref.offset != b->right->ref.offset &&
           a->op == (pair->joint->op == OP_AND ? OP_EQUAL : OP_UNEQUAL);
}

static void check_pair(struct proof *proof, const struct pairs *pairs, size_t index)
{
    const struct pair *pair = &pairs->items[index];
    bool is_and = pair->joint->op == OP_AND;
    size_t witnesses = count_witnesses(pairs, index);
    struct edit edit;
    if ((witnesses < WITNESSES && !is_foregone(pair)) ||
        !proof_find(proof, pair->joint->span, &edit))
        return;
    const char *own = is_and ? "AND" : "OR";
    const char *other = is_and ? "OR" : "AND";
    const char *text = proof_text(proof, edit.at);
    edit.with = is_word(text, edit.len, own) ? other : edit.len > 1 ? NULL : is_and ? "%" : "&";
    if (is_foregone(pair))
        proof_warn(proof, W_AND_OR, edit, "with %s this test is always %s; did you mean %s?", own,
                   is_and ? "false" : "true", other);
    else
        proof_warn(proof, W_AND_OR, edit, "the %zu nearest tests of this form have %s, not %s",
                   witnesses, other, own);
}

void check_connectives(struct proof *proof, const struct program *program)
{
    struct pairs pairs = { 0 };
    for (size_t i = 0; i < program->routines.count; i++) {
        pairs.count = 0;
        walk_statements(program->routines.items[i]->body,
                        &(struct visitor){ &pairs, .expr = gather });
        for (size_t j = 0; j < pairs.count; j++)
            check_pair(proof, &pairs, j);
    }
    VEC_FREE(&pairs);
}
