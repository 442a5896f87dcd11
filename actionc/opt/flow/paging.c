/*
 * The 6502 adds Y to a pointer for nothing. So base+word needs no sum of the low bytes: the pointer
 * keeps the base's, Y takes the word's, and only the high bytes are added on each pass.
 */
#include "actionc/opt/flow/loop.h"
#include "actionc/opt/flow/passes.h"

struct use {
    bool is_other; /* than as a bare pointer */
    bool is_for_word;
    bool may_be_odd;
    unsigned index; /* that now goes with it */
};

static void note_uses(struct use *uses, struct step *step)
{
    struct value *values[STEP_VALUE_LIMIT];
    for (size_t i = step_values(step, values); i-- > 0;) {
        const struct value *value = values[i];
        struct use *use = &uses[value->reg];
        uses[value->index].is_other = true;
        if (value->kind == VALUE_REG && i == 0)
            use->may_be_odd |= !step_is(step, OP_SHIFT_LEFT) || !value_is_number(step->right) ||
                               value_is(step->right, 0);
        else if (value->kind != VALUE_MEMORY || value->index != 0 || value->ref.offset != 0)
            use->is_other = true;
        else
            use->is_for_word |= value->width == 2;
    }
}

static bool can_page(const struct loop_scan *scan, const struct use *uses, const struct step *sum,
                     struct value base, struct value word)
{
    const struct use *use = &uses[sum->result.reg];
    return base.width == 2 && !loop_changes(scan, base) && word.kind == VALUE_REG &&
           word.width == 2 && !use->is_other && loop_is_single(scan, sum->result.reg) &&
           (!use->is_for_word || (!uses[word.reg].may_be_odd && loop_is_single(scan, word.reg)));
}

/* Y needs a copy of the word's low byte, unless the word stands for as long as the pointer. */
static void page_sum(struct loop_scan *scan, struct use *uses, struct step sum, struct value base,
                     struct value word, struct steps *out)
{
    VEC_PUSH(&scan->porch->steps, step_move(sum.result, value_cut(base, 1), sum.span));
    sum.kind = STEP_PAGE;
    VEC_PUSH(out, sum);
    struct value index = word;
    if (!loop_is_single(scan, word.reg)) {
        index = loop_new_value(scan, 1);
        VEC_PUSH(out, step_move(index, word, sum.span));
    }
    uses[sum.result.reg].index = index.reg;
}

static void page_step(struct loop_scan *scan, struct use *uses, struct step step, struct steps *out)
{
    bool is_sum = step_is(&step, OP_ADD) && step_is_pure(&step) && step.width == 2;
    bool sets_low_byte = step.kind == STEP_MOVE && step.result.kind == VALUE_REG &&
                         step.result.width == 2 && uses[step.result.reg].index != 0;
    if (is_sum && can_page(scan, uses, &step, step.left, step.right))
        page_sum(scan, uses, step, step.left, step.right, out);
    else if (is_sum && can_page(scan, uses, &step, step.right, step.left))
        page_sum(scan, uses, step, step.right, step.left, out);
    else if (sets_low_byte && loop_is_small(scan) && !loop_changes(scan, step.left))
        VEC_PUSH(&scan->porch->steps, step);
    else
        VEC_PUSH(out, step);
}

static void add_indexes(struct use *uses, struct step *step)
{
    struct value *values[STEP_VALUE_LIMIT];
    for (size_t i = step_values(step, values); i-- > 0;) {
        if (values[i]->kind == VALUE_MEMORY && uses[values[i]->reg].index != 0)
            values[i]->index = uses[values[i]->reg].index;
    }
}

void page_addresses(struct graph *graph)
{
    struct use *uses = memory_alloc(graph->regs.count * sizeof *uses);
    struct loop_scan scan;
    for (struct cursor at = { graph, 0, 0 }; cursor_next(&at);)
        note_uses(uses, cursor_step(&at));
    const struct cells *passed = &graph->blocks.items[0]->live;
    for (size_t i = 0; i < passed->count; i++)
        uses[passed->items[i] / 2].may_be_odd = true;
    loop_open(&scan, graph);
    while (loop_next(&scan)) {
        for (size_t b = scan.top->index; b <= scan.top->last->index && !scan.has_call; b++) {
            struct basic_block *block = graph->blocks.items[b];
            if (block->loop != scan.top)
                continue;
            struct steps steps = block->steps;
            block->steps = (struct steps){ 0 };
            for (size_t i = 0; i < steps.count; i++)
                page_step(&scan, uses, steps.items[i], &block->steps);
            VEC_FREE(&steps);
        }
    }
    for (struct cursor at = { graph, 0, 0 }; cursor_next(&at);)
        add_indexes(uses, cursor_step(&at));
    loop_close(&scan);
    free(uses);
}
