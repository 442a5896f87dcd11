#include "actionc/opt/callers.h"

#define FREQUENCY_LIMIT (1U << 20)

void count_calls(struct unit *caller)
{
    /* Plain code may call it from a loop. */
    if (caller->is_standard)
        caller->frequency = MAX(caller->frequency, LOOP_FREQUENCY);
    caller->frequency = MAX(caller->frequency, 1);
    for (struct cursor at = { &caller->graph, 0, 0 }; cursor_next(&at);) {
        struct unit *callee = cursor_step(&at)->unit;
        if (callee == NULL || callee == caller)
            continue;
        uint64_t frequency = (uint64_t)caller->frequency * block_weight(cursor_block(&at));
        callee->frequency = MAX(callee->frequency, (unsigned)MIN(frequency, FREQUENCY_LIMIT));
        callee->callers++;
    }
}

void note_result(struct unit *unit)
{
    struct range bounds = RANGE_EMPTY;
    for (struct cursor at = { &unit->graph, 0, 0 }; cursor_next(&at);) {
        const struct step *step = cursor_step(&at);
        if (step->kind == STEP_RETURN)
            bounds = range_join(bounds, step->left.kind == VALUE_NONE ? range_full(2)
                                                                      : value_range(step->left));
    }
    if (!range_is_empty(bounds))
        unit->result_bounds = bounds;
}

void note_arguments(struct unit *caller)
{
    for (struct cursor at = { &caller->graph, 0, 0 }; cursor_next(&at);) {
        const struct step *call = cursor_step(&at);
        struct unit *callee = call->unit;
        if (callee == NULL || callee->is_standard)
            continue;
        for (unsigned i = 0; i < call->argument_count; i++)
            callee->parameter_bounds[i] =
                range_join(callee->callers > 0 ? callee->parameter_bounds[i] : RANGE_EMPTY,
                           value_range(call->arguments[i]));
        callee->callers++;
    }
}
