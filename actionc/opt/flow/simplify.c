/* One pass in order, which puts originals for copies and does not work anything out twice. */
#include <string.h>

#include "actionc/opt/flow/passes.h"
#include "actionc/opt/flow/simplifier.h"

const struct step *fact_for(const struct simplifier *simplifier, unsigned reg)
{
    for (unsigned i = simplifier->facts.count; reg != 0 && i-- > 0;) {
        if (simplifier->facts.steps[i]->result.reg == reg)
            return simplifier->facts.steps[i];
    }
    return NULL;
}

static void forget(struct facts *facts, unsigned at)
{
    facts->count--;
    memmove(&facts->steps[at], &facts->steps[at + 1],
            (facts->count - at) * sizeof(const struct step *));
}

static void forget_changed(struct simplifier *simplifier, const struct step *step)
{
    struct facts *facts = &simplifier->facts;
    for (unsigned i = facts->count; i-- > 0;) {
        if (step_changes(simplifier->graph, step, facts->steps[i]->result.reg) ||
            step_changes_inputs(simplifier->graph, step, facts->steps[i]))
            forget(facts, i);
    }
}

static bool same_sum(const struct step *a, const struct step *b)
{
    return a->kind == b->kind && a->op == b->op && value_equal(a->left, b->left) &&
           value_equal(a->right, b->right);
}

/* A variable that must be stored anyway serves better than the partial result that it came from. */
static const struct value *original_of(const struct simplifier *simplifier, unsigned reg)
{
    const struct reg *regs = simplifier->graph->regs.items;
    const struct step *fact = fact_for(simplifier, reg);
    if (fact == NULL || fact->kind != STEP_MOVE ||
        (regs[reg].storage != NULL && fact->left.kind == VALUE_REG))
        return NULL;
    return &fact->left;
}

static void use_original(struct simplifier *simplifier, struct value *value, bool is_input)
{
    const struct value *original = original_of(simplifier, value->index);
    if (original != NULL && original->kind == VALUE_REG)
        value->index = original->reg;
    original = original_of(simplifier, value->reg);
    if (original != NULL && value->kind == VALUE_REG && is_input)
        *value = value_cut(*original, value->width);
    else if (original != NULL && value->kind == VALUE_MEMORY && original->kind == VALUE_REG &&
             original->width == 2)
        value->reg = original->reg;
}

static void reuse_result(const struct simplifier *simplifier, struct step *step)
{
    /* Counting in place costs less than keeping the sum until now. */
    if (step_is(step, OP_ADD) && step->result.reg == step->left.reg && value_is_number(step->right))
        return;
    for (unsigned i = simplifier->facts.count; step->kind == STEP_BINARY && i-- > 0;) {
        const struct step *fact = simplifier->facts.steps[i];
        if (same_sum(fact, step) && fact->width >= step->width && step->remainder == 0)
            step_become_move(step, value_reg(fact->result.reg, fact->width));
    }
}

static void add_step(struct simplifier *simplifier, struct step step)
{
    struct value *values[STEP_VALUE_LIMIT];
    for (size_t i = step_values(&step, values); i-- > 0;) {
        use_original(simplifier, values[i], i > 0);
        if (values[i]->kind == VALUE_MEMORY)
            simplify_address(simplifier, values[i], step.span);
    }
    simplify_algebra(simplifier, &step);
    reuse_result(simplifier, &step);
    VEC_PUSH(&simplifier->done, step);

    struct facts *facts = &simplifier->facts;
    forget_changed(simplifier, &step);
    if (!step_is_pure(&step) || step_changes_inputs(simplifier->graph, &step, &step))
        return;
    if (facts->count == FACT_LIMIT)
        forget(facts, 0);
    facts->steps[facts->count++] = arena_copy(&simplifier->arena, &step, sizeof step);
}

struct value simplifier_compute(struct simplifier *simplifier, enum operation op, struct value left,
                                struct value right, struct span span)
{
    struct value result = graph_new_value(simplifier->graph, 2);
    add_step(simplifier, step_binary(op, result, left, right, span));
    use_original(simplifier, &result, true);
    return result;
}

static bool has_fact(const struct facts *facts, const struct step *fact)
{
    for (unsigned i = 0; i < facts->count; i++) {
        const struct step *other = facts->steps[i];
        if (other->result.reg == fact->result.reg)
            return same_sum(other, fact) && other->width == fact->width &&
                   other->is_exact == fact->is_exact;
    }
    return false;
}

static void pass_on(const struct facts *facts, struct facts *entry)
{
    if (!entry->is_reached)
        *entry = *facts;
    for (unsigned i = entry->count; i-- > 0;) {
        if (!has_fact(facts, entry->steps[i]))
            forget(entry, i);
    }
}

static void forget_loop(struct simplifier *simplifier, const struct basic_block *top)
{
    for (size_t b = top->index; b <= top->last->index && simplifier->facts.count > 0; b++) {
        const struct steps *steps = &simplifier->graph->blocks.items[b]->steps;
        for (size_t i = 0; i < steps->count; i++)
            forget_changed(simplifier, &steps->items[i]);
    }
}

/* `k<x` is `x<k+1` the other way round; with signs, even where that wraps. */
static void put_number_last(struct basic_block *block)
{
    struct step *test = block_test(block);
    if (test == NULL || !value_is_number(test->left) || value_is_number(test->right))
        return;
    unsigned number = test->left.ref.offset;
    if (test->op == OP_LESS) {
        if (!test->is_signed && (int)number == range_full(test->width).high)
            return;
        block_swap_ways(block);
        number++;
    }
    test->left = test->right;
    test->right = value_number(number);
}

void simplify_steps(struct graph *graph)
{
    struct simplifier simplifier = { .graph = graph };
    struct facts *entries = memory_alloc(graph->blocks.count * sizeof *entries);
    for (size_t b = 0; b < graph->blocks.count; b++) {
        struct basic_block *block = graph->blocks.items[b];
        simplifier.facts = entries[b];
        simplifier.facts.is_reached = true;
        if (block->last != NULL)
            forget_loop(&simplifier, block);
        simplifier.done.count = 0;
        for (size_t i = 0; i < block->steps.count; i++)
            add_step(&simplifier, block->steps.items[i]);
        block->steps.count = 0;
        for (size_t i = 0; i < simplifier.done.count; i++)
            VEC_PUSH(&block->steps, simplifier.done.items[i]);
        put_number_last(block);
        if (block->next != NULL && block->next->index > b)
            pass_on(&simplifier.facts, &entries[block->next->index]);
        if (block->taken != NULL && block->taken->index > b)
            pass_on(&simplifier.facts, &entries[block->taken->index]);
    }
    free(entries);
    VEC_FREE(&simplifier.done);
    arena_free(&simplifier.arena);
}
