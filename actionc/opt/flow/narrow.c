/* What the ranges allow: constants for regs, bytes for words, and cheaper operators and tests. */
#include "actionc/opt/flow/passes.h"

static void narrow_value(struct value *value, bool is_input)
{
    struct range range = value->range;
    if (value->kind == VALUE_REG && is_input) {
        if (range.low == range.high)
            *value = value_number((unsigned)range.low);
        else if (range_up_to(range, UINT8_MAX))
            value->width = 1;
    } else if (value->index != 0 && range.low == range.high &&
               (value->reg == 0 || range.low < UINT8_MAX)) {
        value->index = 0;
        value->ref = ref_plus(value->ref, (unsigned)range.low);
    }
}

static void narrow_binary(struct step *step)
{
    struct range left = value_range(step->left);
    unsigned number = step->right.ref.offset;
    int power = value_power(step->right);
    bool is_division = step->op == OP_DIVIDE || step->op == OP_REMAINDER;
    if (step->width == 2 && range_up_to(step->range, UINT8_MAX))
        step->width = 1;
    if (is_division && power >= 0 && power < 15 && range_up_to(left, INT16_MAX)) {
        step->right = value_number(step->op == OP_DIVIDE ? (unsigned)power : number - 1);
        step->op = step->op == OP_DIVIDE ? OP_SHIFT_RIGHT : OP_AND;
    } else if (step->op == OP_AND && value_is_number(step->right) && (number & (number + 1)) == 0 &&
               range_up_to(left, (int)number) && !step_is_ordered(step)) {
        step_become_move(step, step->left);
    }
}

static void narrow_result(struct step *step)
{
    if (!step_computes(step) || step->remainder != 0)
        return;
    if (step->range.low == step->range.high && !step_reads_hardware(step))
        step_become_move(step, value_number((unsigned)step->range.low));
    else if (step->kind == STEP_BINARY)
        narrow_binary(step);
}

static void cut_test(struct step *test)
{
    test->width = 1;
    test->left = value_cut(test->left, 1);
    test->right = value_cut(test->right, 1);
}

static void narrow_test(struct step *test)
{
    struct range a = value_range(test->left), b = value_range(test->right);
    if (range_up_to(a, INT16_MAX) && range_up_to(b, INT16_MAX))
        test->is_signed = false;
    if (range_up_to(a, UINT8_MAX) && range_up_to(b, UINT8_MAX))
        cut_test(test);
}

/* If only one value falls on one side of the limit, a test for that value is cheaper. */
static void test_for_edge(struct basic_block *block, struct step *test)
{
    struct range range = value_range(test->left);
    int limit = test->right.ref.offset;
    if (test->is_signed) {
        range = range_signed(range_subtract(range, range_number((unsigned)limit)));
    } else {
        range = range_unsigned(range);
        range = (struct range){ range.low - limit, range.high - limit };
    }
    if (range.low == -1 && (limit == 1 || test->width == 2)) {
        test->right = value_number((unsigned)limit - 1);
    } else if (range.high == 0 && test->width == 2 && block->depth > 0 && limit % PAGE_SIZE != 0) {
        block_swap_ways(block);
    } else {
        return;
    }
    test->op = OP_EQUAL;
    test->is_signed = false;
}

/* Afterwards a test says nothing of the high bytes, so no range can be learnt from it. */
static void finish_test(struct basic_block *block, struct step *test)
{
    if (test->op == OP_LESS && value_is_number(test->right))
        test_for_edge(block, test);
    struct range difference =
        range_signed(range_subtract(value_range(test->left), value_range(test->right)));
    int least = test->op == OP_EQUAL ? -UINT8_MAX : INT8_MIN;
    int most = test->op == OP_EQUAL ? UINT8_MAX : INT8_MAX;
    if ((test->op == OP_EQUAL || test->is_signed) && difference.low >= least &&
        difference.high <= most)
        cut_test(test);
}

void narrow_steps(struct graph *graph, bool is_last)
{
    for (size_t b = 0; b < graph->blocks.count; b++) {
        struct basic_block *block = graph->blocks.items[b];
        for (size_t i = 0; i < block->steps.count; i++) {
            struct value *values[STEP_VALUE_LIMIT];
            for (size_t at = step_values(&block->steps.items[i], values); at-- > 0;)
                narrow_value(values[at], at > 0);
            narrow_result(&block->steps.items[i]);
        }
        struct step *test = block_test(block);
        if (test != NULL)
            narrow_test(test);
        if (test != NULL && is_last)
            finish_test(block, test);
    }
}
