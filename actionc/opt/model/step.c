#include "actionc/opt/model/step.h"

size_t step_values(struct step *step, struct value **values)
{
    size_t count = 0;
    values[count++] = &step->result;
    values[count++] = &step->left;
    values[count++] = &step->right;
    for (unsigned i = 0; i < step->argument_count; i++)
        values[count++] = &step->arguments[i];
    return count;
}

struct value value_cut(struct value value, unsigned width)
{
    if (value.width <= width)
        return value;
    if (value_is_number(value))
        return value_number(value.ref.offset & 0xFF);
    value.width = width;
    if (value.kind == VALUE_REG)
        value.range = range_cut(value.range, width);
    return value;
}

struct range value_range(struct value value)
{
    if (value_is_number(value))
        return range_number(value.ref.offset);
    return value.kind == VALUE_REG ? value.range : range_full(value.width);
}

bool value_equal(struct value a, struct value b)
{
    return a.kind == b.kind && a.width == b.width && a.reg == b.reg && a.index == b.index &&
           ref_equal(a.ref, b.ref);
}

static bool may_overlap(struct value result, struct value input)
{
    return input.kind == VALUE_MEMORY && !value_equal(result, input);
}

bool step_is_ordered(const struct step *step)
{
    return step->result.kind == VALUE_MEMORY && step->result.width == 2 &&
           (may_overlap(step->result, step->left) || may_overlap(step->result, step->right));
}

bool step_works_upwards(const struct step *step)
{
    return step->kind == STEP_MOVE ||
           (step->kind == STEP_BINARY && (step->op <= OP_MULTIPLY || step->op == OP_SHIFT_LEFT));
}

struct step step_move(struct value result, struct value value, struct span span)
{
    return (struct step){ STEP_MOVE, .width = result.width, .result = result,
                          .left = value_cut(value, result.width), .span = span };
}

void step_become_move(struct step *step, struct value value)
{
    struct range range = step->range;
    *step = step_move(step->result, value_cut(value, step->width), step->span);
    step->range = range;
}

struct step step_binary(enum operation op, struct value result, struct value left,
                        struct value right, struct span span)
{
    return (struct step){ STEP_BINARY,    op,          result.width, .result = result, .left = left,
                          .right = right, .span = span };
}

int value_power(struct value value)
{
    for (int power = 0; value_is_number(value) && power < 16; power++) {
        if (value.ref.offset == 1U << power)
            return power;
    }
    return -1;
}
