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

static void page_step(struct loop_scan *scan, struct use *uses, struct step step, struct steps *out)
{
    bool is_sum = step_is(&step, OP_ADD) && step_is_pure(&step) && step.width == 2;
    bool base_is_left = is_sum && can_page(scan, uses, &step, step.left, step.right);
    if (base_is_left || (is_sum && can_page(scan, uses, &step, step.right, step.left))) {
        struct value index = loop_new_value(scan, 1);
        struct value base = base_is_left ? step.left : step.right;
        VEC_PUSH(&scan->porch->steps, step_move(step.result, value_cut(base, 1), step.span));
        uses[step.result.reg].index = index.reg;
        struct step low = step_move(index, base_is_left ? step.right : step.left, step.span);
        step.kind = STEP_PAGE;
        VEC_PUSH(out, step);
        step = low;
    }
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

static void visit_steps(struct graph *graph, struct use *uses,
                        void (*visit)(struct use *uses, struct step *step))
{
    for (size_t b = 0; b < graph->blocks.count; b++) {
        for (size_t i = 0; i < graph->blocks.items[b]->steps.count; i++)
            visit(uses, &graph->blocks.items[b]->steps.items[i]);
    }
}

void page_addresses(struct graph *graph)
{
    struct use *uses = memory_alloc(graph->regs.count * sizeof *uses);
    struct loop_scan scan;
    visit_steps(graph, uses, note_uses);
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
    visit_steps(graph, uses, add_indexes);
    loop_close(&scan);
    free(uses);
}
