#include "actionc/opt/machine/passes.h"
#include "actionc/opt/machine/selector.h"

static void bring_pointer_near(struct selector *selector, struct value *place)
{
    if (place->kind != VALUE_MEMORY || place->reg == 0 ||
        !selector->machine->regs.items[place->reg].is_far)
        return;
    struct value copy = graph_new_value(selector->machine, 2);
    selector->machine->regs.items[copy.reg].is_brief = true;
    select_copy(selector, copy, value_reg(place->reg, 2));
    place->reg = copy.reg;
}

static bool leads_to(struct value result, struct value place)
{
    return result.kind == VALUE_REG && place.kind == VALUE_MEMORY &&
           (place.reg == result.reg || place.index == result.reg);
}

static void select_computation(struct selector *selector, struct step step)
{
    /* In `p=p^`, the first byte stored would redirect the reading of the second. */
    struct value result = step.result;
    bool detour =
        result.width == 2 && (leads_to(result, step.left) || leads_to(result, step.right));
    if (detour)
        step.result = graph_new_value(selector->machine, 2);
    if (step.kind == STEP_MOVE)
        select_copy(selector, step.result, value_cut(step.left, step.width));
    else if (needs_helper(&step))
        select_helper(selector, step);
    else if (step.op >= OP_SHIFT_LEFT)
        select_shift(selector, &step);
    else
        select_bytewise(selector, step);
    if (detour)
        select_copy(selector, result, step.result);
}

static void select_page(struct selector *selector, const struct step *step)
{
    bool swapped = step->left.kind == VALUE_CONSTANT || a_holds(selector, step->right, 1);
    put_byte(selector, LDA, swapped ? step->right : step->left, 1);
    put_implied(selector, CLC);
    put_byte(selector, ADC, swapped ? step->left : step->right, 1);
    put_byte(selector, STA, step->result, 1);
}

static void select_step(struct selector *selector, struct basic_block **starts)
{
    struct step step = *selector->step;
    bool in_place = value_equal(step.result, step.left);
    bring_pointer_near(selector, &step.result);
    if (in_place)
        step.left.reg = step.result.reg;
    bring_pointer_near(selector, &step.left);
    bring_pointer_near(selector, &step.right);
    switch (step.kind) {
    case STEP_MOVE:
    case STEP_BINARY:
        select_computation(selector, step);
        break;
    case STEP_PAGE:
        select_page(selector, &step);
        break;
    case STEP_CALL:
        select_call(selector, &step);
        break;
    case STEP_DELAY:
        put(selector, (struct instruction){ .mnemonic = JSR });
        break;
    case STEP_TEST:
        select_test(selector, step, starts[selector->source->taken->index],
                    starts[selector->source->next->index]);
        break;
    case STEP_RETURN:
        select_return(selector, &step);
        break;
    }
}

static void load_residents(struct selector *selector, const struct residents *residents)
{
    for (unsigned cell = CELL_X; cell <= CELL_Y; cell++) {
        if (residents->regs[cell] != 0)
            put_byte(selector, register_set(cell)->load, value_reg(residents->regs[cell], 1), 0);
    }
}

static void select_block(struct selector *selector, struct basic_block **starts,
                         const struct residents *residents)
{
    const struct basic_block *source = selector->source;
    selector->residents =
        source->loop != NULL ? residents[source->loop->index] : (struct residents){ 0 };
    for (size_t i = 0; i < source->steps.count; i++) {
        selector->step = &source->steps.items[i];
        select_step(selector, starts);
    }
    if (source->taken != NULL || source->next == NULL)
        return;
    if (source->next->last != NULL && source->next->index > source->index)
        load_residents(selector, &residents[source->next->index]);
    selector->block->next = starts[source->next->index];
}

void select_instructions(struct plan *plan, const struct unit *unit, struct graph *machine)
{
    const struct graph *graph = &unit->graph;
    struct selector selector = { plan, unit, machine, .step = NULL };
    size_t count = graph->blocks.count;
    struct basic_block **starts = memory_alloc(count * sizeof(struct basic_block *));
    struct residents *residents = memory_alloc(count * sizeof *residents);
    for (size_t i = 0; i < graph->regs.count; i++)
        VEC_PUSH(&machine->regs, graph->regs.items[i]);
    for (size_t i = 0; i < count; i++) {
        starts[i] = block_new();
        if (graph->blocks.items[i]->last != NULL)
            residents[i] = choose_residents(graph, graph->blocks.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        selector.source = graph->blocks.items[i];
        selector.block = starts[i];
        graph_add_block(machine, starts[i]);
        if (i == 0)
            select_entry(&selector);
        select_block(&selector, starts, residents);
    }
    free(starts);
    free(residents);
    graph_tidy(machine);
}
