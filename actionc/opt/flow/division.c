#include "actionc/opt/flow/passes.h"

#define LOOK_AHEAD 16

static bool is_division(const struct step *step)
{
    return (step_is(step, OP_DIVIDE) || step_is(step, OP_REMAINDER)) && step_is_pure(step) &&
           value_power(step->right) < 0;
}

static struct step *find_partner(const struct graph *graph, struct steps *steps, size_t at)
{
    const struct step *first = &steps->items[at];
    for (size_t i = at; i + 1 < steps->count && i < at + LOOK_AHEAD; i++) {
        struct step *other = &steps->items[i + 1];
        if (steps->items[i].kind == STEP_CALL ||
            step_changes_inputs(graph, &steps->items[i], first))
            break;
        if (is_division(other) && other->op != first->op && value_equal(other->left, first->left) &&
            value_equal(other->right, first->right))
            return other;
    }
    return NULL;
}

void pair_divisions(struct graph *graph)
{
    for (size_t b = 0; b < graph->blocks.count; b++) {
        struct basic_block *block = graph->blocks.items[b];
        struct steps steps = block->steps;
        block->steps = (struct steps){ 0 };
        for (size_t i = 0; i < steps.count; i++) {
            struct step *step = &steps.items[i];
            struct step *partner = is_division(step) ? find_partner(graph, &steps, i) : NULL;
            if (partner != NULL) {
                struct step *quotient = step->op == OP_DIVIDE ? step : partner;
                struct step *remainder = step->op == OP_DIVIDE ? partner : step;
                struct step both = step_binary(OP_DIVIDE, graph_new_value(graph, quotient->width),
                                               step->left, step->right, step->span);
                both.remainder = graph_new_reg(graph, remainder->width);
                VEC_PUSH(&block->steps, both);
                step_become_move(quotient, both.result);
                step_become_move(remainder, value_reg(both.remainder, remainder->width));
            }
            VEC_PUSH(&block->steps, *step);
        }
        VEC_FREE(&steps);
    }
}
