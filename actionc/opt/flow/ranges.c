/*
 * Finds the range of every reg at every step. Loops are first run until their ranges stop growing,
 * and then twice more, to take back what the widening overshot.
 */
#include <string.h>

#include "actionc/opt/flow/passes.h"
#include "actionc/opt/model/liveness.h"

#define KNOWN_LIMIT 24
#define JOINS_BEFORE_WIDENING 2

struct known {
    unsigned reg;
    struct range range;
};

/* The newest come last. Any other reg is within its bounds. */
struct state {
    bool is_reached;
    unsigned count;
    struct known known[KNOWN_LIMIT];
};

struct entry {
    struct state forward; /* while growing, all ways in */
    struct state back;
    unsigned joins;
    unsigned turned_last; /* if the loop's opening test always holds on the way in: its end */
};

enum phase {
    PHASE_GROW,
    PHASE_SHRINK,
    PHASE_DECIDE,
};

struct analysis {
    struct graph *graph;
    struct entry *entries;
    int *marks; /* for each reg, a number that it is compared with */
    bool *is_stale;
    struct live live;
    enum phase phase;
    bool has_widened;
};

static struct range bounds_of(const struct graph *graph, unsigned reg)
{
    const struct reg *about = &graph->regs.items[reg];
    bool is_bounded = about->storage != NULL && about->storage->sharing == SHARING_NONE;
    return range_cut(is_bounded ? about->storage->bounds : range_full(2), about->width);
}

static struct range get(const struct graph *graph, const struct state *state, unsigned reg)
{
    for (unsigned i = state->count; i-- > 0;) {
        if (state->known[i].reg == reg)
            return state->known[i].range;
    }
    return bounds_of(graph, reg);
}

static void forget(struct state *state, unsigned at)
{
    state->count--;
    memmove(&state->known[at], &state->known[at + 1], (state->count - at) * sizeof *state->known);
}

static void put(const struct graph *graph, struct state *state, unsigned reg, struct range range)
{
    for (unsigned i = state->count; i-- > 0;) {
        if (state->known[i].reg == reg)
            forget(state, i);
    }
    if (range_equal(range, bounds_of(graph, reg)))
        return;
    if (state->count == KNOWN_LIMIT)
        forget(state, 0);
    state->known[state->count++] = (struct known){ reg, range };
}

static void annotate(const struct graph *graph, const struct state *state, struct step *step)
{
    struct value *values[STEP_VALUE_LIMIT];
    for (size_t i = step_values(step, values); i-- > 0;) {
        struct value *value = values[i];
        if (value->kind == VALUE_REG && i > 0)
            value->range = range_cut(get(graph, state, value->reg), value->width);
        else if (value->index != 0)
            value->range = range_cut(get(graph, state, value->index), 1);
    }
}

static struct range whole_result(const struct step *step)
{
    if (step->kind == STEP_MOVE)
        return value_range(step->left);
    if (step_is(step, OP_MULTIPLY) && step->left.kind == VALUE_REG &&
        value_equal(step->left, step->right))
        return range_square(step->left.range);
    if (step->kind == STEP_BINARY)
        return range_apply(step->op, value_range(step->left), value_range(step->right));
    bool is_bounded = step->unit != NULL && !step->unit->is_plain;
    return is_bounded ? step->unit->result_bounds : range_full(2);
}

static void run_step(const struct graph *graph, struct state *state, struct step *step)
{
    annotate(graph, state, step);
    for (unsigned i = state->count; step_has_reach(step) && i-- > 0;) {
        if (step_changes(graph, step, state->known[i].reg))
            forget(state, i);
    }
    if (step->result.kind == VALUE_NONE)
        return;
    struct range whole = whole_result(step);
    step->is_exact = step->width == 2 || range_up_to(whole, UINT8_MAX);
    step->range = range_cut(whole, step->width);
    if (step->result.kind == VALUE_REG)
        put(graph, state, step->result.reg, step->range);
    if (step->remainder != 0)
        put(graph, state, step->remainder, range_full(graph->regs.items[step->remainder].width));
}

static void confine(const struct graph *graph, struct state *state, struct value value,
                    struct range range)
{
    if (range_is_empty(range))
        state->is_reached = false;
    else if (value.kind == VALUE_REG && range_equal(get(graph, state, value.reg), value.range))
        put(graph, state, value.reg, range);
}

static struct range between(int low, int high)
{
    return low <= high ? range_make(low, high) : RANGE_EMPTY;
}

/* What the operands can be if the test goes this way. */
static void assume(const struct graph *graph, struct state *state, const struct step *test,
                   bool holds)
{
    struct range a = value_range(test->left), b = value_range(test->right);
    struct range for_a = range_full(2), for_b = range_full(2);
    if (test->op == OP_EQUAL && holds) {
        for_a = b;
        for_b = a;
    } else if (test->op == OP_EQUAL) {
        for_a = b.low == b.high ? range_without(a, (unsigned)b.low) : a;
        for_b = a.low == a.high ? range_without(b, (unsigned)a.low) : b;
    } else if (test->is_signed) {
        struct range half = holds ? range_make(INT16_MIN, -1) : range_make(0, INT16_MAX);
        struct range difference = range_meet(range_subtract(a, b), half);
        for_a = range_is_empty(difference) ? difference : range_add(b, difference);
        for_b = range_is_empty(difference) ? difference : range_subtract(a, difference);
    } else {
        struct range least = range_unsigned(holds ? a : b), most = range_unsigned(holds ? b : a);
        *(holds ? &for_a : &for_b) = between(0, most.high - holds);
        *(holds ? &for_b : &for_a) = between(least.low + holds, UINT16_MAX);
    }
    confine(graph, state, test->left, range_is_empty(for_a) ? for_a : range_meet(a, for_a));
    confine(graph, state, test->right, range_is_empty(for_b) ? for_b : range_meet(b, for_b));
}

static void drop_dead(struct analysis *analysis, struct state *state, struct basic_block *block)
{
    live_at_start(&analysis->live, block);
    for (unsigned i = state->count; i-- > 0;) {
        unsigned reg = state->known[i].reg;
        if (analysis->graph->regs.items[reg].storage == NULL &&
            !live_has(&analysis->live, 2 * reg) && !live_has(&analysis->live, 2 * reg + 1))
            forget(state, i);
    }
}

/* Returns whether `into` has grown. */
static bool join(struct analysis *analysis, struct state *into, const struct state *state,
                 bool widens)
{
    const struct graph *graph = analysis->graph;
    if (!into->is_reached || !state->is_reached) {
        if (state->is_reached)
            *into = *state;
        return state->is_reached;
    }
    bool grown = false;
    for (unsigned i = into->count; i-- > 0;) {
        struct known *known = &into->known[i];
        struct range range = range_join(known->range, get(graph, state, known->reg));
        if (range_equal(range, known->range))
            continue;
        grown = true;
        analysis->has_widened |= widens;
        if (widens)
            range = range_widen(known->range, range, analysis->marks[known->reg]);
        known->range = range_cut(range, graph->regs.items[known->reg].width);
        if (range_equal(known->range, range_full(graph->regs.items[known->reg].width)))
            forget(into, i);
    }
    return grown;
}

/* Where a block that only tests leads from this state; or NULL if that is open. */
static struct basic_block *way_through(const struct graph *graph, const struct state *state,
                                       const struct basic_block *block)
{
    if (block->taken == NULL || block->steps.count != 1 || step_reads_hardware(block_test(block)))
        return NULL;
    struct step test = *block_test(block);
    annotate(graph, state, &test);
    for (int holds = 0; holds < 2; holds++) {
        struct state tried = *state;
        assume(graph, &tried, &test, holds);
        if (!tried.is_reached)
            return holds ? block->next : block->taken;
    }
    return NULL;
}

static bool can_turn(const struct basic_block *top, const struct basic_block *way)
{
    const struct basic_block *other = way == top->next ? top->taken : top->next;
    return way->index == top->index + 1 && top->last != top && top->last->taken == NULL &&
           (other->index > top->last->index || other->index < top->index);
}

static void shorten_edge(struct analysis *analysis, const struct state *state,
                         const struct basic_block *from, struct basic_block **edge)
{
    struct basic_block *way;
    while ((*edge)->index > from->index && (way = way_through(analysis->graph, state, *edge))) {
        if ((*edge)->last != NULL) {
            if (can_turn(*edge, way))
                analysis->entries[(*edge)->index].turned_last = (*edge)->last->index;
            return;
        }
        *edge = way;
    }
}

static void follow(struct analysis *analysis, struct state *state, const struct basic_block *from,
                   struct basic_block **edge)
{
    if (!state->is_reached || *edge == NULL)
        return;
    if (analysis->phase == PHASE_DECIDE)
        shorten_edge(analysis, state, from, edge);
    struct entry *entry = &analysis->entries[(*edge)->index];
    bool is_back = (*edge)->index <= from->index;
    drop_dead(analysis, state, *edge);
    if (is_back)
        join(analysis, &entry->back, state, false);
    if (!is_back || analysis->phase == PHASE_GROW)
        analysis->is_stale[(*edge)->index] |= join(
            analysis, &entry->forward, state, is_back && entry->joins++ >= JOINS_BEFORE_WIDENING);
}

static void run_block(struct analysis *analysis, struct basic_block *block, struct state *state)
{
    const struct graph *graph = analysis->graph;
    for (size_t i = 0; i < block->steps.count; i++)
        run_step(graph, state, &block->steps.items[i]);
    const struct step *test = block_test(block);
    struct state taken = { 0 };
    if (test != NULL) {
        taken = *state;
        assume(graph, &taken, test, true);
        assume(graph, state, test, false);
    }
    follow(analysis, &taken, block, &block->taken);
    follow(analysis, state, block, &block->next);
    if (test != NULL && analysis->phase == PHASE_DECIDE && taken.is_reached != state->is_reached)
        block->taken = block->next = taken.is_reached ? block->taken : block->next;
}

static void grow(void *context, struct basic_block *block)
{
    struct analysis *analysis = context;
    struct state state = analysis->entries[block->index].forward;
    run_block(analysis, block, &state);
}

static void shrink(struct analysis *analysis, enum phase phase)
{
    struct graph *graph = analysis->graph;
    analysis->phase = phase;
    for (size_t i = 1; i < graph->blocks.count; i++)
        analysis->entries[i].forward.is_reached = false;
    for (size_t i = 0; i < graph->blocks.count; i++) {
        struct entry *entry = &analysis->entries[i];
        struct state state = entry->forward;
        if (!state.is_reached)
            continue;
        join(analysis, &state, &entry->back, false);
        entry->back.is_reached = false;
        run_block(analysis, graph->blocks.items[i], &state);
    }
}

/* The test goes to the bottom of the loop, and the way in passes it by. */
static void turn_loops(struct analysis *analysis)
{
    struct graph *graph = analysis->graph;
    for (size_t i = graph->blocks.count; i-- > 1;) {
        struct basic_block *top = graph->blocks.items[i];
        if (analysis->entries[i].turned_last == 0)
            continue;
        struct basic_block *body = graph->blocks.items[i + 1];
        if (top->next != body && top->taken != body)
            continue;
        graph->blocks.items[i - 1]->next = body;
        graph_rotate(graph, top->index, top->index + 1, analysis->entries[i].turned_last);
    }
}

static void start(struct analysis *analysis, const struct unit *unit)
{
    struct graph *graph = analysis->graph;
    struct entry *first = &analysis->entries[0];
    analysis->is_stale[0] = first->forward.is_reached = true;
    for (unsigned i = 0; i < unit->routine->parameter_count; i++)
        put(graph, &first->forward, unit->parameters[i], unit->parameter_bounds[i]);
    for (size_t i = 0; i < graph->blocks.count; i++) {
        const struct step *test = block_test(graph->blocks.items[i]);
        if (test != NULL && test->left.kind == VALUE_REG && value_is_number(test->right))
            analysis->marks[test->left.reg] = (int16_t)test->right.ref.offset;
    }
}

void ranges_find(struct unit *unit, bool decide)
{
    struct graph *graph = &unit->graph;
    struct analysis analysis = { graph, memory_alloc(graph->blocks.count * sizeof(struct entry)),
                                 memory_alloc(graph->regs.count * sizeof(int)),
                                 memory_alloc(graph->blocks.count), .phase = PHASE_GROW };
    liveness_open(&analysis.live, graph);
    start(&analysis, unit);
    graph_settle(graph, analysis.is_stale, grow, &analysis);
    if (analysis.has_widened)
        shrink(&analysis, PHASE_SHRINK);
    shrink(&analysis, decide ? PHASE_DECIDE : PHASE_SHRINK);
    turn_loops(&analysis);
    live_close(&analysis.live);
    free(analysis.entries);
    free(analysis.marks);
    free(analysis.is_stale);
    if (decide)
        graph_tidy(graph);
}
