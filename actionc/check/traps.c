#include "actionc/check/traps.h"

void check_traps(struct report *report, const struct program *program)
{
    for (size_t i = 0; i < program->routines.count; i++)
        check_loops(report, program->routines.items[i]);
    check_divisions(report, program);
    check_calls(report, program);
    check_returns(report, program);
}
