/*
 * Strength reduction. A product with a constant becomes shifts and sums, by Horner's rule over the
 * constant's bits, if that is cheaper than a call. A run of ones may be taken as one subtraction.
 *
 *     y = x * 10      becomes      y = ((x << 2) + x) << 1
 *     y = x * 7       becomes      y = (x << 3) - x
 */
#include <string.h>

#include "actionc/opt/flow/flow.h"

/* Cycles, by estimate. */
#define SHIFT_COST 7
#define SUM_COST 20
#define BY_BYTES_COST 80
#define BY_WORDS_COST 125
#define COLD_LIMIT 55 /* outside loops, a longer chain is not worth its bytes */

/* A number as a sum of powers of two, each taken -1, 0 or 1 times. */
struct signed_digits {
    int8_t signs[16];
    int top;
    unsigned cost;
};

static struct signed_digits digits_of(unsigned number, unsigned bits, bool may_subtract)
{
    struct signed_digits digits = { .top = -1 };
    unsigned terms = 0;
    for (unsigned bit = 0; bit < bits; bit++, number >>= 1) {
        if (number % 2 == 0)
            continue;
        digits.signs[bit] = may_subtract && number % 4 == 3 ? -1 : 1;
        number -= (unsigned)digits.signs[bit];
        digits.top = (int)bit;
        terms++;
    }
    if (terms > 0) {
        unsigned sums = terms - (digits.signs[digits.top] > 0);
        unsigned shifts = (unsigned)digits.top;
        if (memchr(digits.signs, 1, 8) == NULL && memchr(digits.signs, -1, 8) == NULL)
            shifts -= 8;
        digits.cost = sums * SUM_COST + shifts * SHIFT_COST;
    }
    return digits;
}

struct shift_chain {
    struct graph *graph;
    struct step_list *steps;
    const struct step *product;
};

static struct value link_step(const struct shift_chain *chain, enum operation op, struct value left,
                              struct value right)
{
    struct value result = graph_new_value(chain->graph, chain->product->width);
    VEC_PUSH(chain->steps, step_binary(op, result, left, right, chain->product->span));
    return result;
}

static void add_chain(const struct shift_chain *chain, const struct signed_digits *digits)
{
    const struct step *product = chain->product;
    struct value factor = graph_new_value(chain->graph, product->left.width);
    VEC_PUSH(chain->steps, step_move(factor, product->left, product->span));
    struct value sum = factor;
    if (digits->signs[digits->top] < 0)
        sum = link_step(chain, OP_SUBTRACT, value_number(0), factor);
    unsigned owed = 0;
    for (int bit = digits->top; bit-- > 0;) {
        owed++;
        if (digits->signs[bit] != 0 || bit == 0) {
            sum = link_step(chain, OP_SHIFT_LEFT, sum, value_number(owed));
            owed = 0;
        }
        if (digits->signs[bit] != 0)
            sum = link_step(chain, digits->signs[bit] > 0 ? OP_ADD : OP_SUBTRACT, sum, factor);
    }
    VEC_PUSH(chain->steps,
             step_move(product->result, value_cut(sum, product->width), product->span));
}

static bool expand(const struct shift_chain *chain, bool is_hot)
{
    const struct step *product = chain->product;
    if (!step_is(product, OP_MULTIPLY) || !value_is_number(product->right))
        return false;
    unsigned bits = 8 * product->width;
    struct signed_digits plain = digits_of(product->right.ref.offset, bits, false);
    struct signed_digits mixed = digits_of(product->right.ref.offset, bits, true);
    const struct signed_digits *best = mixed.cost < plain.cost ? &mixed : &plain;
    bool is_bytes = product->left.width == 1 && product->right.width == 1;
    unsigned limit = !is_hot ? COLD_LIMIT : is_bytes ? BY_BYTES_COST : BY_WORDS_COST;
    /* In one byte, a chain costs a third as much. */
    if (best->top < 0 || best->cost > limit * (product->width == 1 ? 3 : 1))
        return false;
    add_chain(chain, best);
    return true;
}

bool opt_expand_products(struct procedure *proc)
{
    struct graph *graph = &proc->graph;
    size_t regs = graph->regs.count;
    for (size_t b = 0; b < graph->blocks.count; b++) {
        struct basic_block *block = graph->blocks.items[b];
        struct step_list steps = block_take_steps(block);
        for (size_t i = 0; i < steps.count; i++) {
            if (!expand(&(struct shift_chain){ graph, &block->steps, &steps.items[i] },
                        proc_is_hot(proc, block)))
                VEC_PUSH(&block->steps, steps.items[i]);
        }
        VEC_FREE(&steps);
    }
    return graph->regs.count > regs;
}

#define LOOK_AHEAD 16

/*
 * A division leaves both its quotient and its remainder, so one call can serve two steps.
 *
 *     q = a / 10    r = a MOD 10      becomes      q, r = a / 10
 */

static bool is_division(const struct step *step)
{
    return (step_is(step, OP_DIVIDE) || step_is(step, OP_REMAINDER)) && step_is_pure(step) &&
           value_power(step->right) < 0;
}

static struct step *find_partner(const struct graph *graph, struct step_list *steps, size_t at)
{
    const struct step *first = &steps->items[at];
    for (size_t i = at; i + 1 < steps->count && i < at + LOOK_AHEAD; i++) {
        struct step *other = &steps->items[i + 1];
        if (steps->items[i].kind == STEP_CALL ||
            step_changes_inputs(graph, &steps->items[i], first))
            break;
        if (is_division(other) && other->op != first->op && value_equal(other->left, first->left) &&
            value_equal(other->right, first->right))
            return other;
    }
    return NULL;
}

void opt_pair_divisions(struct graph *graph)
{
    for (size_t b = 0; b < graph->blocks.count; b++) {
        struct basic_block *block = graph->blocks.items[b];
        struct step_list steps = block_take_steps(block);
        for (size_t i = 0; i < steps.count; i++) {
            struct step *step = &steps.items[i];
            struct step *partner = is_division(step) ? find_partner(graph, &steps, i) : NULL;
            if (partner != NULL) {
                struct step *quotient = step->op == OP_DIVIDE ? step : partner;
                struct step *remainder = step->op == OP_DIVIDE ? partner : step;
                struct step both = step_binary(OP_DIVIDE, graph_new_value(graph, quotient->width),
                                               step->left, step->right, step->span);
                both.remainder = graph_new_reg(graph, remainder->width);
                VEC_PUSH(&block->steps, both);
                step_become_move(quotient, both.result);
                step_become_move(remainder, value_reg(both.remainder, remainder->width));
            }
            VEC_PUSH(&block->steps, *step);
        }
        VEC_FREE(&steps);
    }
}
