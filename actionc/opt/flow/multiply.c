#include <string.h>

#include "actionc/opt/flow/passes.h"

/* Cycles, by estimate. */
#define SHIFT_COST 7
#define SUM_COST 20
#define BY_BYTES_COST 80
#define BY_WORDS_COST 125
#define COLD_LIMIT 55 /* outside loops, a longer chain is not worth its bytes */

/* A number as a sum of powers of two, each taken -1, 0 or 1 times. */
struct digits {
    int8_t signs[16];
    int top;
    unsigned cost;
};

static struct digits digits_of(unsigned number, unsigned bits, bool may_subtract)
{
    struct digits digits = { .top = -1 };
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

struct chain {
    struct graph *graph;
    struct steps *steps;
    const struct step *product;
};

static struct value link_step(const struct chain *chain, enum operation op, struct value left,
                              struct value right)
{
    struct value result = graph_new_value(chain->graph, chain->product->width);
    VEC_PUSH(chain->steps, step_binary(op, result, left, right, chain->product->span));
    return result;
}

static void add_chain(const struct chain *chain, const struct digits *digits)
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

static bool expand(const struct chain *chain, bool is_hot)
{
    const struct step *product = chain->product;
    if (!step_is(product, OP_MULTIPLY) || !value_is_number(product->right))
        return false;
    unsigned bits = 8 * product->width;
    struct digits plain = digits_of(product->right.ref.offset, bits, false);
    struct digits mixed = digits_of(product->right.ref.offset, bits, true);
    const struct digits *best = mixed.cost < plain.cost ? &mixed : &plain;
    bool is_bytes = product->left.width == 1 && product->right.width == 1;
    unsigned limit = !is_hot ? COLD_LIMIT : is_bytes ? BY_BYTES_COST : BY_WORDS_COST;
    /* In one byte, a chain costs a third as much. */
    if (best->top < 0 || best->cost > limit * (product->width == 1 ? 3 : 1))
        return false;
    add_chain(chain, best);
    return true;
}

bool expand_products(struct unit *unit)
{
    struct graph *graph = &unit->graph;
    size_t regs = graph->regs.count;
    for (size_t b = 0; b < graph->blocks.count; b++) {
        struct basic_block *block = graph->blocks.items[b];
        struct steps steps = block->steps;
        block->steps = (struct steps){ 0 };
        for (size_t i = 0; i < steps.count; i++) {
            if (!expand(&(struct chain){ graph, &block->steps, &steps.items[i] },
                        unit_is_hot(unit, block)))
                VEC_PUSH(&block->steps, steps.items[i]);
        }
        VEC_FREE(&steps);
    }
    return graph->regs.count > regs;
}
