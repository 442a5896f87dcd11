/* Variables that are read but never given a value. */
#include <string.h>

#include "actionc/proof/checks.h"
#include "actionc/tree/walk.h"
#include "common/proof/lookalike.h"

#define MOST_SUSPECTS 50

struct checker {
    struct proof *proof;
    const struct program *program;
    bool *is_unset; /* by the variable's index, until it has been reported */
    size_t reported;
};

static bool is_parameter(const struct symbol *symbol)
{
    for (unsigned i = 0; symbol->owner != NULL && i < symbol->owner->parameter_count; i++) {
        if (symbol->owner->parameters[i] == symbol)
            return true;
    }
    return false;
}

static const struct symbol *near_name(const struct checker *c, const struct symbol *symbol)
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
    struct checker *c = context;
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

void check_unset(struct proof *proof, const struct program *program)
{
    size_t count = program->variables.count;
    struct checker checker = { proof, program, memory_alloc(count + 1), 0 };
    /* Variables lie in the order of the source, so one address reaches those after it too. */
    bool is_reached = false;
    for (size_t i = 0; i < count; i++) {
        const struct symbol *symbol = program->variables.items[i];
        is_reached = symbol->address_taken ||
                     (is_reached && symbol->owner == program->variables.items[i - 1]->owner);
        checker.is_unset[i] =
            !is_reached && !symbol->changed && !is_parameter(symbol) && !symbol->has_initialiser;
    }
    for (size_t i = 0; i < program->routines.count; i++)
        walk_statements(program->routines.items[i]->body,
                        &(struct visitor){ &checker, .expr = check_read });
    free(checker.is_unset);
}
