#include "actionc/opt/model/liveness.h"

void liveness_open(struct live *live, const struct graph *graph)
{
    size_t cells = 2 * MAX(graph->regs.count, FIRST_REG);
    *live = (struct live){ { memory_alloc(cells * sizeof(unsigned)), 0, cells },
                           memory_alloc(cells * sizeof(unsigned)) };
}

void live_close(struct live *live)
{
    VEC_FREE(&live->cells);
    free(live->places);
}

void live_add(struct live *live, unsigned cell)
{
    if (live->places[cell] == 0) {
        live->cells.items[live->cells.count++] = cell;
        live->places[cell] = (unsigned)live->cells.count;
    }
}

void live_remove(struct live *live, unsigned cell)
{
    unsigned place = live->places[cell];
    if (place == 0)
        return;
    unsigned last = live->cells.items[--live->cells.count];
    live->cells.items[place - 1] = last;
    live->places[last] = place;
    live->places[cell] = 0;
}

static void add_all(struct live *live, const struct basic_block *block)
{
    for (size_t i = 0; block != NULL && i < block->live.count; i++)
        live_add(live, block->live.items[i]);
}

void live_at_start(struct live *live, const struct basic_block *block)
{
    while (live->cells.count > 0)
        live->places[live->cells.items[--live->cells.count]] = 0;
    add_all(live, block);
}

void live_at_end(struct live *live, const struct basic_block *block)
{
    live_at_start(live, block->next);
    add_all(live, block->taken);
}

/* A loop whose top has gained cells is walked again from its end. */
void liveness_solve(struct graph *graph, live_walk *walk)
{
    struct live live;
    liveness_open(&live, graph);
    for (size_t i = 0; i < graph->blocks.count; i++)
        graph->blocks.items[i]->live.count = 0;
    for (size_t i = graph->blocks.count; i-- > 0;) {
        struct basic_block *block = graph->blocks.items[i];
        live_at_end(&live, block);
        walk(graph, block, &live);
        if (live.cells.count <= block->live.count)
            continue;
        block->live.count = 0;
        for (size_t cell = 0; cell < live.cells.count; cell++)
            VEC_PUSH(&block->live, live.cells.items[cell]);
        if (block->last != NULL)
            i = block->last->index + 1;
    }
    live_close(&live);
}
