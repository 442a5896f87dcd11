#include "actionc/opt/flow/passes.h"

static unsigned mentions(struct step *step, unsigned reg)
{
    struct value *values[STEP_VALUE_LIMIT];
    unsigned count = 0;
    for (size_t i = step_values(step, values); i-- > 0;)
        count += values[i]->reg == reg || values[i]->index == reg;
    return count;
}

static bool is_inside(const struct basic_block *top, const struct basic_block *block)
{
    return block->index >= top->index && block->index <= top->last->index;
}

static bool is_live_outside(const struct basic_block *top, const struct basic_block *way,
                            unsigned reg)
{
    if (way == NULL || is_inside(top, way))
        return false;
    for (size_t i = 0; i < way->live.count; i++) {
        if (way->live.items[i] / 2 == reg)
            return true;
    }
    return false;
}

/* Only its own step and the test name it. */
static bool only_counts(const struct graph *graph, const struct basic_block *top, unsigned reg)
{
    unsigned count = 0;
    for (size_t b = top->index; b <= top->last->index; b++) {
        struct basic_block *block = graph->blocks.items[b];
        if (is_live_outside(top, block->next, reg) || is_live_outside(top, block->taken, reg))
            return false;
        for (size_t i = 0; i < block->steps.count; i++)
            count += mentions(&block->steps.items[i], reg);
    }
    return count == 3 && graph->regs.items[reg].storage == NULL;
}

static struct step *find_start(struct basic_block *porch, unsigned reg)
{
    for (size_t i = porch->steps.count; i-- > 0;) {
        struct step *step = &porch->steps.items[i];
        if (mentions(step, reg) > 0)
            return step->kind == STEP_MOVE && step->result.kind == VALUE_REG &&
                           value_is_number(step->left)
                       ? step
                       : NULL;
    }
    return NULL;
}

static void turn_round(struct graph *graph, struct basic_block *top)
{
    struct basic_block *end = top->last;
    struct step *test = block_test(end);
    /* A test that fails into an inner loop lets the count go on past its limit. */
    if (test == NULL || end->taken != top || is_inside(top, end->next))
        return;
    if (end->steps.count < 2 || test->op != OP_LESS || test->width != 1 ||
        test->left.kind != VALUE_REG || !value_is_number(test->right))
        return;
    struct step *count = test - 1;
    unsigned reg = test->left.reg;
    struct step *start = find_start(graph->blocks.items[top->index - 1], reg);
    if (start == NULL || start->left.ref.offset >= test->right.ref.offset ||
        !step_is(count, OP_ADD) || !step_is_pure(count) || count->result.reg != reg ||
        count->left.reg != reg || !value_is(count->right, 1) || !only_counts(graph, top, reg))
        return;
    start->left = value_number(test->right.ref.offset - start->left.ref.offset);
    count->right = value_number(UINT16_MAX);
    test->op = OP_EQUAL;
    test->right = value_number(0);
    block_swap_ways(end);
}

void count_down(struct graph *graph)
{
    for (size_t i = 0; i < graph->blocks.count; i++) {
        if (graph->blocks.items[i]->last != NULL)
            turn_round(graph, graph->blocks.items[i]);
    }
}
