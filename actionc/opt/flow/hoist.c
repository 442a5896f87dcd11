#include "actionc/opt/flow/loop.h"
#include "actionc/opt/flow/passes.h"

static bool is_worth_it(const struct loop_scan *scan, const struct step *step)
{
    if (step->kind != STEP_BINARY || !step_is_pure(step))
        return false;
    if (step->op >= OP_MULTIPLY && step->op <= OP_REMAINDER)
        return true;
    return loop_is_small(scan) &&
           (step->op >= OP_MULTIPLY || scan->graph->regs.items[step->result.reg].storage == NULL);
}

/* Returns whether the step has gone. No step can fail, so one that may not run can move too. */
static bool hoist(struct loop_scan *scan, struct step *step)
{
    if (!is_worth_it(scan, step) || (step->left.reg == 0 && step->right.reg == 0) ||
        loop_changes(scan, step->left) || loop_changes(scan, step->right))
        return false;
    struct step early = *step;
    early.is_exact = false;
    bool goes = loop_is_single(scan, step->result.reg);
    if (goes) {
        scan->regs.items[step->result.reg].top = NULL;
    } else {
        early.result = loop_new_value(scan, step->width);
        step_become_move(step, early.result);
    }
    VEC_PUSH(&scan->porch->steps, early);
    return goes;
}

bool hoist_invariants(struct graph *graph)
{
    struct loop_scan scan;
    bool any = false;
    loop_open(&scan, graph);
    while (loop_next(&scan)) {
        size_t before = scan.porch->steps.count;
        for (size_t b = scan.top->index; b <= scan.top->last->index; b++) {
            struct steps *steps = &graph->blocks.items[b]->steps;
            size_t kept = 0;
            for (size_t i = 0; i < steps->count; i++) {
                if (!hoist(&scan, &steps->items[i]))
                    steps->items[kept++] = steps->items[i];
            }
            steps->count = kept;
        }
        any |= scan.porch->steps.count > before;
    }
    loop_close(&scan);
    return any;
}
