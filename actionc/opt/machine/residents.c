/* Chooses what an innermost loop keeps in X and Y. */
#include "actionc/opt/machine/selector.h"

#define CANDIDATE_LIMIT 16

struct candidate {
    unsigned reg;
    unsigned indexes;  /* with a fixed address, so by X or by Y */
    unsigned pointers; /* with a pointer, so by Y */
    bool counts;
};

struct ballot {
    struct candidate candidates[CANDIDATE_LIMIT];
    unsigned count;
    bool y_is_needed; /* for a pointer with no index */
    bool has_call;
};

static struct candidate *candidate_for(struct ballot *ballot, unsigned reg)
{
    unsigned at = 0;
    while (at < ballot->count && ballot->candidates[at].reg != reg)
        at++;
    if (at == ballot->count && at < CANDIDATE_LIMIT)
        ballot->candidates[ballot->count++].reg = reg;
    return &ballot->candidates[MIN(at, CANDIDATE_LIMIT - 1)];
}

static bool is_count(const struct step *step)
{
    int by = known_byte(step->right, 0);
    return step_is(step, OP_ADD) && step->width == 1 && step_is_pure(step) &&
           step->left.reg == step->result.reg && (by == 1 || by == UINT8_MAX);
}

static void vote(struct ballot *ballot, struct step *step)
{
    struct value *values[STEP_VALUE_LIMIT];
    ballot->has_call |= step->kind == STEP_CALL || step->kind == STEP_DELAY || needs_helper(step);
    if (is_count(step))
        candidate_for(ballot, step->result.reg)->counts = true;
    for (size_t i = step_values(step, values); i-- > 0;) {
        const struct value *value = values[i];
        if (value->kind != VALUE_MEMORY)
            continue;
        if (value->index == 0)
            ballot->y_is_needed |= value->reg != 0;
        else if (value->reg != 0)
            candidate_for(ballot, value->index)->pointers++;
        else
            candidate_for(ballot, value->index)->indexes++;
    }
}

static unsigned score(const struct candidate *candidate)
{
    return candidate->indexes + candidate->pointers + (candidate->counts ? 2 : 0);
}

static struct candidate *best_of(struct ballot *ballot, const struct candidate *other)
{
    struct candidate *best = NULL;
    for (struct candidate *each = ballot->candidates; each < ballot->candidates + ballot->count;
         each++) {
        if (each != other && (best == NULL || score(each) > score(best)))
            best = each;
    }
    return best;
}

struct residents choose_residents(const struct graph *graph, const struct basic_block *top)
{
    struct ballot ballot = { 0 };
    struct residents residents = { 0 };
    for (size_t b = top->index; b <= top->last->index; b++) {
        struct basic_block *block = graph->blocks.items[b];
        if (block->loop != top)
            return residents;
        for (size_t i = 0; i < block->steps.count; i++)
            vote(&ballot, &block->steps.items[i]);
    }
    const struct candidate *in_y = NULL;
    unsigned for_pointers = ballot.y_is_needed;
    for (unsigned i = 0; i < ballot.count; i++) {
        if (ballot.candidates[i].pointers > 0) {
            in_y = &ballot.candidates[i];
            for_pointers++;
        }
    }
    if (for_pointers > 1)
        in_y = NULL;
    const struct candidate *in_x = best_of(&ballot, in_y);
    if (for_pointers == 0 && ballot.count == 2)
        in_y = best_of(&ballot, in_x);
    /* With Y taken, X must be left to serve any other subscripts in turn. */
    if (in_y != NULL && ballot.count > 2)
        in_x = NULL;
    if (!ballot.has_call) {
        residents.regs[CELL_X] = in_x != NULL ? in_x->reg : 0;
        residents.regs[CELL_Y] = in_y != NULL ? in_y->reg : 0;
    }
    return residents;
}
