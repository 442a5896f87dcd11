/* The operators that take one of the library's routines, and which one each gets. */
#include "actionc/opt/machine/selector.h"

bool needs_helper(const struct step *step)
{
    return step->kind == STEP_BINARY && step->op >= OP_MULTIPLY &&
           (step->op <= OP_REMAINDER || !value_is_number(step->right));
}

/* How one of runtime/fast.s or runtime/arithmetic.s takes its operands. The left is in A and X. */
struct helper {
    const char *name;
    unsigned left_width;
    enum {
        RIGHT_UNUSED,
        RIGHT_IN_Y,
        RIGHT_IN_MEMORY,
    } right;
    bool leaves_remainder; /* the result is at REMAINDER */
};

static struct helper choose_multiplier(const struct selector *selector, struct step *step)
{
    if (step->width == 1) {
        step->left = value_cut(step->left, 1);
        step->right = value_cut(step->right, 1);
    }
    if (step->left.width < step->right.width) {
        struct value left = step->left;
        step->left = step->right;
        step->right = left;
    }
    /* The fast ones bring a table of 512 bytes with them. */
    if (!unit_is_hot(selector->unit, selector->source))
        return (struct helper){ "Multiply", 2, RIGHT_IN_MEMORY, false };
    if (step->left.kind == VALUE_REG && value_equal(step->left, step->right))
        return (struct helper){ "Square", 2, RIGHT_UNUSED, false };
    if (step->right.width == 2)
        return (struct helper){ "MultiplyWords", 2, RIGHT_IN_MEMORY, false };
    return (struct helper){ step->left.width == 1 ? "MultiplyBytes" : "MultiplyByByte",
                            step->left.width, RIGHT_IN_Y, false };
}

static struct helper choose_divider(struct step *step)
{
    static const char *const by_powers[] = { "DivideBy2",   "DivideBy4",  "DivideBy8",
                                             "DivideBy16",  "DivideBy32", "DivideBy64",
                                             "DivideBy128", "DivideBy256" };
    int power = step->remainder == 0 ? value_power(step->right) : -1;
    bool is_remainder = step->op == OP_REMAINDER;
    if (power > 0 && power <= 8 && !is_remainder)
        return (struct helper){ by_powers[power - 1], 2, RIGHT_UNUSED, false };
    if (power > 0 && power <= 8) {
        step->right = value_number(step->right.ref.offset - 1U);
        return (struct helper){ "RemainderByMask", 2, RIGHT_IN_Y, false };
    }
    if (step->right.width == 1)
        return (struct helper){ "DivideByByte", 2, RIGHT_IN_Y, is_remainder };
    return (struct helper){ "DivideWords", 2, RIGHT_IN_MEMORY, is_remainder };
}

static struct helper choose_shifter(const struct step *step)
{
    bool left = step->op == OP_SHIFT_LEFT;
    if (step->width == 1 && (left || step->left.width == 1))
        return (struct helper){ left ? "ShiftByteLeft" : "ShiftByteRight", 1, RIGHT_IN_Y, false };
    return (struct helper){ left ? "ShiftLeft" : "ShiftRight", 2, RIGHT_IN_MEMORY, false };
}

static struct value made_direct(struct selector *selector, struct value value)
{
    if (is_direct(value))
        return value;
    struct value copy = graph_new_value(selector->machine, value.width);
    select_copy(selector, copy, value);
    return copy;
}

void select_helper(struct selector *selector, struct step step)
{
    struct helper helper = step.op == OP_MULTIPLY    ? choose_multiplier(selector, &step)
                           : step.op <= OP_REMAINDER ? choose_divider(&step)
                                                     : choose_shifter(&step);
    struct part parts[REGISTER_BYTES] = { { made_direct(selector, step.left), 0 } };
    if (helper.left_width == 2)
        parts[1] = (struct part){ parts[0].value, 1 };
    if (helper.right == RIGHT_IN_Y)
        parts[2].value = made_direct(selector, step.right);
    else if (helper.right == RIGHT_IN_MEMORY)
        select_copy(selector, value_at(RIGHT_OPERAND, step.op <= OP_REMAINDER ? 2 : 1), step.right);
    struct ref target = ref_new_label(selector->plan->arena, helper.name);
    target.label->in_library = true;
    put_call(selector, target, parts);

    if (helper.leaves_remainder)
        select_copy(selector, step.result, value_at(REMAINDER, step.width));
    else
        store_result(selector, step.result, step.width);
    if (step.remainder != 0) {
        unsigned width = selector->machine->regs.items[step.remainder].width;
        select_copy(selector, value_reg(step.remainder, width), value_at(REMAINDER, width));
    }
}
