/* Logic that compiles but suggests a misreading: unset variables, and AND for OR. */
#include <string.h>

#include "actionc/proof/proofread.h"
#include "common/proof/lookalike.h"

#define MOST_SUSPECTS 50

struct unset_checker {
    struct proof *proof;
    const struct program *program;
    bool *is_unset; /* by the variable's index, until it has been reported */
    size_t reported;
};

static const struct symbol *near_name(const struct unset_checker *c, const struct symbol *symbol)
{
    const struct symbol *nearest = NULL;
    size_t len = strlen(symbol->name);
    for (size_t i = 0; i < c->program->variables.count; i++) {
        const struct symbol *other = c->program->variables.items[i];
        size_t other_len = strlen(other->name);
        if (!other->changed || other->kind != symbol->kind ||
            (other->owner != NULL && other->owner != symbol->owner))
            continue;
        if (lookalike_words(symbol->name, len, other->name, other_len))
            return other;
        if (len > 1 && nearest == NULL &&
            edit_distance(symbol->name, len, other->name, other_len) == 1)
            nearest = other;
    }
    return nearest;
}

static void check_read(void *context, const struct expr *expr)
{
    struct unset_checker *c = context;
    const struct symbol *symbol = expr->symbol;
    struct edit edit;
    if (expr->kind != EXPR_VARIABLE || symbol->kind != SYMBOL_VARIABLE || symbol->in_library ||
        !c->is_unset[symbol->index] || c->reported == MOST_SUSPECTS)
        return;
    c->is_unset[symbol->index] = false;
    c->reported++;
    if (!proof_find(c->proof, expr->span, &edit))
        return;
    const struct symbol *near = near_name(c, symbol);
    bool hides = near != NULL && is_word(near->name, strlen(near->name), symbol->name);
    edit.with = near != NULL && !hides ? near->name : NULL;
    edit.is_guess = true;
    if (edit.with != NULL)
        proof_warn(c->proof, W_UNSET_VARIABLE, edit,
                   "'%s' is read but never set; did you mean '%s'?", symbol->name, edit.with);
    else
        proof_warn(c->proof, W_UNSET_VARIABLE, edit, "'%s' is read but never set%s", symbol->name,
                   hides ? "; it hides a global that is" : "");
}

void actionc_check_unset(struct proof *proof, const struct program *program)
{
    size_t count = program->variables.count;
    struct unset_checker checker = { proof, program, memory_alloc(count + 1), 0 };
    /* Variables lie in the order of the source, so one address reaches those after it too. */
    bool is_reached = false;
    for (size_t i = 0; i < count; i++) {
        const struct symbol *symbol = program->variables.items[i];
        is_reached = symbol->address_taken ||
                     (is_reached && symbol->owner == program->variables.items[i - 1]->owner);
        checker.is_unset[i] =
            !is_reached && !symbol->changed && !symbol->is_parameter && !symbol->has_initialiser;
    }
    for (size_t i = 0; i < program->routines.count; i++)
        statements_walk(program->routines.items[i]->body,
                        &(struct tree_visitor){ &checker, .expr = check_read });
    free(checker.is_unset);
}

/*
 * An AND or OR is doubted if it makes a test constant, or if it is the odd one out: of the
 * NEIGHBOURS pairs on each side, WITNESSES have its form and the other word, and none has its word.
 */
#define NEIGHBOURS 6
#define WITNESSES 3

/* Two comparisons of a variable with a number, joined. */
struct test_pair {
    const struct expr *connective;
    const struct expr *left, *right;
};

struct test_pairs {
    struct test_pair *items;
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
        VEC_PUSH((struct test_pairs *)context, (struct test_pair){ expr, left, right });
}

static bool are_alike(const struct expr *a, const struct expr *b)
{
    return a->op == b->op && a->left->symbol == b->left->symbol;
}

/* How many neighbours have the pair's form and the other word; 0 if any has the same word. */
static size_t count_witnesses(const struct test_pairs *pairs, size_t index)
{
    const struct test_pair *pair = &pairs->items[index];
    size_t count = 0;
    for (size_t i = index - MIN(index, NEIGHBOURS); i < MIN(pairs->count, index + NEIGHBOURS + 1);
         i++) {
        const struct test_pair *other = &pairs->items[i];
        if (i == index || !are_alike(pair->left, other->left) ||
            !are_alike(pair->right, other->right))
            continue;
        if (other->connective->op == pair->connective->op)
            return 0;
        count++;
    }
    return count;
}

/* As in X=1 AND X=2. A variable at a fixed address may be a register, which changes by itself. */
static bool is_constant_test(const struct test_pair *pair)
{
    const struct expr *a = pair->left;
    const struct expr *b = pair->right;
    return a == pair->connective->left && b == pair->connective->right && are_alike(a, b) &&
           a->left->kind == EXPR_VARIABLE && b->left->kind == EXPR_VARIABLE &&
           a->left->ref.label != NULL && a->left->ref.offset == b->left->ref.offset &&
           expr_is_number(a->right) && expr_is_number(b->right) &&
           a->right->ref.offset != b->right->ref.offset &&
           a->op == (pair->connective->op == OP_AND ? OP_EQUAL : OP_UNEQUAL);
}

static void check_pair(struct proof *proof, const struct test_pairs *pairs, size_t index)
{
    const struct test_pair *pair = &pairs->items[index];
    bool is_and = pair->connective->op == OP_AND;
    size_t witnesses = count_witnesses(pairs, index);
    struct edit edit;
    if ((witnesses < WITNESSES && !is_constant_test(pair)) ||
        !proof_find(proof, pair->connective->span, &edit))
        return;
    const char *own = is_and ? "AND" : "OR";
    const char *other = is_and ? "OR" : "AND";
    const char *text = proof_text(proof, edit.at);
    edit.with = is_word(text, edit.len, own) ? other : edit.len > 1 ? NULL : is_and ? "%" : "&";
    if (is_constant_test(pair))
        proof_warn(proof, W_AND_OR, edit, "with %s this test is always %s; did you mean %s?", own,
                   is_and ? "false" : "true", other);
    else
        proof_warn(proof, W_AND_OR, edit, "the %zu nearest tests of this form have %s, not %s",
                   witnesses, other, own);
}

void actionc_check_connectives(struct proof *proof, const struct program *program)
{
    struct test_pairs pairs = { 0 };
    for (size_t i = 0; i < program->routines.count; i++) {
        pairs.count = 0;
        statements_walk(program->routines.items[i]->body,
                        &(struct tree_visitor){ &pairs, .expr = gather });
        for (size_t j = 0; j < pairs.count; j++)
            check_pair(proof, &pairs, j);
    }
    VEC_FREE(&pairs);
}
