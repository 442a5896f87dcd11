#include "actionc/opt/model/graph.h"

#include "actionc/opt/model/plan.h"

unsigned graph_new_reg(struct graph *graph, unsigned width)
{
    do
        VEC_PUSH(&graph->regs, (struct reg){ .width = width });
    while (graph->regs.count <= FIRST_REG);
    return (unsigned)graph->regs.count - 1;
}

struct value graph_new_value(struct graph *graph, unsigned width)
{
    return value_reg(graph_new_reg(graph, width), width);
}

unsigned graph_reg_for(struct graph *graph, struct storage *storage)
{
    if (storage->reg >= graph->regs.count || graph->regs.items[storage->reg].storage != storage) {
        const struct symbol *symbol = storage->symbol;
        storage->reg = graph_new_reg(graph, symbol != NULL ? type_width(symbol_cell_type(symbol))
                                                           : storage->size);
        graph->regs.items[storage->reg].storage = storage;
    }
    return storage->reg;
}

struct basic_block *block_new(void)
{
    return memory_alloc(sizeof(struct basic_block));
}

static void block_free(struct basic_block *block)
{
    VEC_FREE(&block->steps);
    VEC_FREE(&block->code);
    VEC_FREE(&block->live);
    free(block);
}

void graph_add_block(struct graph *graph, struct basic_block *block)
{
    block->index = (unsigned)graph->blocks.count;
    VEC_PUSH(&graph->blocks, block);
}

static bool is_empty(const struct basic_block *block)
{
    return block->steps.count == 0 && block->code.count == 0;
}

/* An edge into a loop from above keeps its block, so that loops with one top stay apart. */
static struct basic_block *past_empty(struct basic_block *block)
{
    while (block != NULL && is_empty(block) && block->next != NULL && block->last == NULL &&
           (block->next->last == NULL || block->next->index <= block->index))
        block = block->next;
    return block;
}

static void drop_idle_test(struct basic_block *block)
{
    const struct step *test = block_test(block);
    if (block->taken != block->next || block->taken == NULL)
        return;
    if (test == NULL)
        block->code.count--;
    else if (!step_reads_hardware(test))
        block->steps.count--;
    else
        return;
    block->taken = NULL;
}

/* Only what an earlier block reaches can be reached at all. */
static void count_entries(struct graph *graph)
{
    for (size_t i = 0; i < graph->blocks.count; i++) {
        graph->blocks.items[i]->index = (unsigned)i;
        graph->blocks.items[i]->entries = i == 0;
        graph->blocks.items[i]->last = NULL;
    }
    for (size_t i = 0; i < graph->blocks.count; i++) {
        struct basic_block *block = graph->blocks.items[i];
        struct basic_block *const ways[] = { block->next, block->taken };
        for (size_t way = 0; way < COUNT_OF(ways) && block->entries > 0; way++) {
            if (ways[way] == NULL)
                continue;
            ways[way]->entries++;
            if (ways[way]->index <= i)
                ways[way]->last = block;
        }
    }
}

static void absorb(struct basic_block *block, struct basic_block *next)
{
    for (size_t i = 0; i < next->steps.count; i++)
        VEC_PUSH(&block->steps, next->steps.items[i]);
    for (size_t i = 0; i < next->code.count; i++)
        VEC_PUSH(&block->code, next->code.items[i]);
    block->next = next->next;
    block->taken = next->taken;
    block_free(next);
}

static void join_blocks(struct graph *graph)
{
    size_t kept = 0;
    for (size_t i = 0; i < graph->blocks.count; i++) {
        struct basic_block *block = graph->blocks.items[i];
        struct basic_block *before = kept > 0 ? graph->blocks.items[kept - 1] : NULL;
        if (block->entries == 0)
            block_free(block);
        else if (before != NULL && before->next == block && before->taken == NULL &&
                 block->entries == 1)
            absorb(before, block);
        else
            graph->blocks.items[kept++] = block;
    }
    graph->blocks.count = kept;
}

/* Import gives each loop one way in. This restores it, should a pass have redirected an edge. */
static void add_porches(struct graph *graph)
{
    size_t count = graph->blocks.count;
    struct basic_block **blocks = graph->blocks.items;
    struct basic_block **porches = memory_alloc(count * sizeof(struct basic_block *));
    for (size_t i = 0; i < count; i++) {
        struct basic_block **const ways[] = { &blocks[i]->next, &blocks[i]->taken };
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            struct basic_block *top = *ways[way];
            if (top == NULL || top->last == NULL || top->index <= i ||
                (top->index == i + 1 && blocks[i]->taken == NULL && porches[top->index] == NULL))
                continue;
            if (porches[top->index] == NULL) {
                porches[top->index] = block_new();
                porches[top->index]->next = top;
            }
            *ways[way] = porches[top->index];
        }
    }
    graph->blocks.items = NULL;
    graph->blocks.count = graph->blocks.capacity = 0;
    if (blocks[0]->last != NULL) {
        porches[0] = block_new();
        porches[0]->next = blocks[0];
    }
    for (size_t i = 0; i < count; i++) {
        if (porches[i] != NULL)
            graph_add_block(graph, porches[i]);
        graph_add_block(graph, blocks[i]);
    }
    free(blocks);
    free(porches);
}

static void nest_loops(struct graph *graph)
{
    struct basic_block **blocks = graph->blocks.items;
    /* An inner loop may go on past the outer one's last edge back. */
    for (size_t i = graph->blocks.count; i-- > 0;) {
        for (size_t inner = i + 1; blocks[i]->last != NULL && inner <= blocks[i]->last->index;
             inner++) {
            if (blocks[inner]->last == NULL)
                continue;
            if (blocks[inner]->last->index > blocks[i]->last->index)
                blocks[i]->last = blocks[inner]->last;
            inner = blocks[inner]->last->index;
        }
    }
    struct basic_block *loop = NULL;
    for (size_t i = 0; i < graph->blocks.count; i++) {
        while (loop != NULL && loop->last->index < i)
            loop = blocks[loop->index - 1]->loop;
        blocks[i]->depth = (loop != NULL ? loop->depth : 0) + (blocks[i]->last != NULL);
        if (blocks[i]->last != NULL)
            loop = blocks[i];
        blocks[i]->loop = loop;
    }
}

void graph_tidy(struct graph *graph)
{
    count_entries(graph);
    for (size_t i = graph->blocks.count; i-- > 0;) {
        struct basic_block *block = graph->blocks.items[i];
        if (block->entries == 0)
            continue;
        block->next = past_empty(block->next);
        block->taken = past_empty(block->taken);
        drop_idle_test(block);
    }
    count_entries(graph);
    join_blocks(graph);
    count_entries(graph);
    add_porches(graph);
    count_entries(graph);
    nest_loops(graph);
}

static void reverse(struct basic_block **blocks, unsigned first, unsigned end)
{
    for (; first + 1 < end; first++, end--) {
        struct basic_block *block = blocks[first];
        blocks[first] = blocks[end - 1];
        blocks[end - 1] = block;
    }
}

void graph_rotate(struct graph *graph, unsigned first, unsigned split, unsigned last)
{
    reverse(graph->blocks.items, first, split);
    reverse(graph->blocks.items, split, last + 1);
    reverse(graph->blocks.items, first, last + 1);
    for (unsigned i = first; i <= last; i++)
        graph->blocks.items[i]->index = i;
}

void graph_free(struct graph *graph)
{
    for (size_t i = 0; i < graph->blocks.count; i++)
        block_free(graph->blocks.items[i]);
    VEC_FREE(&graph->blocks);
    VEC_FREE(&graph->regs);
}

/* Inner loops settle before the walk goes on. */
void graph_settle(struct graph *graph, bool *is_stale,
                  void (*visit)(void *context, struct basic_block *block), void *context)
{
    for (size_t i = 0; i < graph->blocks.count;) {
        struct basic_block *block = graph->blocks.items[i++];
        if (is_stale[block->index]) {
            is_stale[block->index] = false;
            visit(context, block);
        }
        const struct basic_block *loop = block->loop;
        while (loop != NULL && loop->last == block && !is_stale[loop->index])
            loop = graph->blocks.items[loop->index - 1]->loop;
        if (loop != NULL && loop->last == block)
            i = loop->index;
    }
}

bool cursor_next(struct cursor *cursor)
{
    for (; cursor->block < cursor->graph->blocks.count; cursor->block++, cursor->steps_seen = 0) {
        if (cursor->steps_seen++ < cursor_block(cursor)->steps.count)
            return true;
    }
    return false;
}

bool step_has_reach(const struct step *step)
{
    const struct value *result = &step->result;
    return step->kind == STEP_CALL || step->kind == STEP_DELAY ||
           (result->kind == VALUE_MEMORY && (result->ref.label != NULL || result->reg != 0));
}

bool step_changes(const struct graph *graph, const struct step *step, unsigned reg)
{
    const struct storage *storage = graph->regs.items[reg].storage;
    if ((step->result.kind == VALUE_REG && step->result.reg == reg) || step->remainder == reg)
        return true;
    const struct unit *callee = step->unit;
    if (callee != NULL && &callee->graph == graph)
        return true;
    if (storage == NULL || !step_has_reach(step))
        return false;
    return storage->sharing != SHARING_NONE ||
           (callee != NULL && storage_set_has(&callee->changes, storage));
}

bool step_changes_inputs(const struct graph *graph, const struct step *step,
                         const struct step *other)
{
    return (other->left.reg != 0 && step_changes(graph, step, other->left.reg)) ||
           (other->right.reg != 0 && step_changes(graph, step, other->right.reg));
}
