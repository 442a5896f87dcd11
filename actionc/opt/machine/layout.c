#include "actionc/opt/machine/passes.h"

static bool leads_to(const struct basic_block *block, const struct basic_block *to)
{
    return block->next == to || block->taken == to;
}

/* A loop that ends in a jump is turned so that it ends in one of its exits instead. The jump is
 * then on the way in, and is taken once. */
static void turn_loop(struct graph *machine, const struct basic_block *top, unsigned first,
                      unsigned last)
{
    struct basic_block **blocks = machine->blocks.items;
    if (last + 1 == machine->blocks.count || blocks[last]->taken != NULL ||
        blocks[last]->next != top)
        return;
    for (unsigned at = last; at-- > first;) {
        if (blocks[at]->loop == top && blocks[at]->taken != NULL &&
            leads_to(blocks[at], blocks[last + 1]) && leads_to(blocks[at], blocks[at + 1])) {
            graph_rotate(machine, first, at + 1, last);
            return;
        }
    }
}

void lay_out(struct graph *machine)
{
    size_t count = machine->blocks.count;
    unsigned *ends = memory_alloc(count * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[i] =
            machine->blocks.items[i]->last != NULL ? machine->blocks.items[i]->last->index : 0;
    for (unsigned i = (unsigned)count; i-- > 0;) {
        if (ends[i] != 0)
            turn_loop(machine, machine->blocks.items[i], i, ends[i]);
    }
    free(ends);
}
