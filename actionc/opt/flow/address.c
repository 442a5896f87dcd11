/* Takes the sum in a pointer apart: into a fixed address, a pointer in page zero, and X or Y. */
#include "actionc/opt/flow/simplifier.h"

#define TERM_LIMIT 2

struct sum {
    struct ref constant;
    struct value terms[TERM_LIMIT];
    unsigned count;
};

static bool add_term(const struct simplifier *simplifier, struct sum *sum, struct value term,
                     bool may_split);

/* Adds what a reg was made from, in place of the reg. */
static bool add_parts(const struct simplifier *simplifier, struct sum *sum, struct value term,
                      bool may_split)
{
    const struct step *fact = fact_for(simplifier, term.reg);
    struct value rest;
    struct ref constant;
    if (fact == NULL)
        return false;
    if (fact->kind == STEP_MOVE)
        return add_term(simplifier, sum, value_cut(fact->left, term.width), may_split);
    if (split_sum(simplifier, term, 2, &rest, &constant))
        return add_constants(&sum->constant, constant) &&
               add_term(simplifier, sum, rest, may_split);
    return may_split && step_is(fact, OP_ADD) && fact->width == 2 && term.width == 2 &&
           add_term(simplifier, sum, fact->left, false) &&
           add_term(simplifier, sum, fact->right, false);
}

static bool add_term(const struct simplifier *simplifier, struct sum *sum, struct value term,
                     bool may_split)
{
    struct sum tried = *sum;
    if (term.kind == VALUE_CONSTANT)
        return is_whole_constant(term) && add_constants(&sum->constant, term.ref);
    if (add_parts(simplifier, &tried, term, may_split))
        *sum = tried;
    else if (sum->count < TERM_LIMIT)
        sum->terms[sum->count++] = term;
    else
        return false;
    return true;
}

/* Y must have room to step on to a word's second byte. */
static bool suits_y(const struct simplifier *simplifier, struct value term, unsigned width)
{
    const struct step *fact = fact_for(simplifier, term.reg);
    return term.width == 1 &&
           (width == 1 || (fact != NULL && step_is(fact, OP_SHIFT_LEFT) &&
                           value_is_number(fact->right) && fact->right.ref.offset > 0));
}

static void use_pointer_and_index(struct simplifier *simplifier, struct value *place,
                                  const struct sum *sum, struct span span)
{
    unsigned index = suits_y(simplifier, sum->terms[1], place->width);
    struct value base = sum->terms[1 - index];
    if (!suits_y(simplifier, sum->terms[index], place->width))
        return;
    if (base.width == 1 || !ref_equal(sum->constant, (struct ref){ 0 })) {
        /* A pointer that has to be worked out anyway is better than another. */
        if (place->index != 0 || simplifier->graph->regs.items[place->reg].storage != NULL)
            return;
        base = simplifier_compute(simplifier, OP_ADD, base, value_constant(sum->constant), span);
    }
    if (base.kind == VALUE_REG && base.width == 2)
        *place = (struct value){ VALUE_MEMORY, place->width, base.reg, sum->terms[index].reg,
                                 .range = range_full(1) };
}

void simplify_address(struct simplifier *simplifier, struct value *place, struct span span)
{
    struct sum sum = { .constant = place->ref };
    if (place->reg != 0 && !add_term(simplifier, &sum, value_reg(place->reg, 2), place->index == 0))
        return;
    if (place->index != 0 && !add_term(simplifier, &sum, value_reg(place->index, 1), false))
        return;
    struct value fixed = { VALUE_MEMORY, place->width, .ref = sum.constant,
                           .range = range_full(1) };
    bool fits_y = sum.constant.label == NULL && sum.constant.offset + place->width <= PAGE_SIZE;
    if (sum.count == TERM_LIMIT) {
        use_pointer_and_index(simplifier, place, &sum, span);
    } else if (sum.count == 0 || sum.terms[0].width == 1) {
        fixed.index = sum.terms[0].reg;
        *place = fixed;
    } else if (fits_y) {
        fixed.reg = sum.terms[0].reg;
        *place = fixed;
    }
}
