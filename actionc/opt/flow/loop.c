#include "actionc/opt/flow/loop.h"

#include "actionc/opt/model/plan.h"

void loop_open(struct loop_scan *scan, struct graph *graph)
{
    *scan = (struct loop_scan){ .graph = graph };
    while (scan->regs.count < graph->regs.count)
        VEC_PUSH(&scan->regs, (struct loop_reg){ 0 });
    struct loop_reg *regs = scan->regs.items;
    const struct cells *passed = &graph->blocks.items[0]->live;
    for (size_t i = 0; i < passed->count; i++)
        regs[passed->items[i] / 2].assignments++;
    for (struct cursor at = { graph, 0, 0 }; cursor_next(&at);) {
        const struct step *step = cursor_step(&at);
        regs[step->result.reg].assignments += step->result.kind == VALUE_REG;
        regs[step->remainder].assignments++;
    }
}

void loop_close(struct loop_scan *scan)
{
    VEC_FREE(&scan->regs);
    VEC_FREE(&scan->reaching);
}

static void scan_step(struct loop_scan *scan, const struct step *step)
{
    scan->size++;
    if (step->result.kind == VALUE_REG)
        scan->regs.items[step->result.reg].top = scan->top;
    scan->regs.items[step->remainder].top = scan->top;
    scan->has_call |= step->kind == STEP_CALL || step->kind == STEP_DELAY;
    /* One store or library call reaches as far as another. */
    if (step_has_reach(step) && (step->unit != NULL || scan->reaching.count == 0))
        VEC_PUSH(&scan->reaching, *step);
}

bool loop_next(struct loop_scan *scan)
{
    struct basic_block **blocks = scan->graph->blocks.items;
    size_t at = scan->top != NULL ? scan->top->index : scan->graph->blocks.count;
    while (at > 0 && blocks[at - 1]->last == NULL)
        at--;
    if (at < 2)
        return false;
    scan->top = blocks[at - 1];
    scan->porch = blocks[at - 2];
    scan->reaching.count = scan->size = 0;
    scan->has_call = false;
    for (size_t b = scan->top->index; b <= scan->top->last->index; b++) {
        for (size_t i = 0; i < blocks[b]->steps.count; i++)
            scan_step(scan, &blocks[b]->steps.items[i]);
    }
    return true;
}

bool loop_changes(const struct loop_scan *scan, struct value value)
{
    if (value.kind != VALUE_REG)
        return value.kind == VALUE_MEMORY;
    bool changes = scan->regs.items[value.reg].top == scan->top;
    for (size_t i = 0; i < scan->reaching.count && !changes; i++)
        changes = step_changes(scan->graph, &scan->reaching.items[i], value.reg);
    return changes;
}

bool loop_is_single(const struct loop_scan *scan, unsigned reg)
{
    return scan->graph->regs.items[reg].storage == NULL && scan->regs.items[reg].assignments == 1;
}

struct value loop_new_value(struct loop_scan *scan, unsigned width)
{
    VEC_PUSH(&scan->regs, (struct loop_reg){ .assignments = 1 });
    return graph_new_value(scan->graph, width);
}
