/* Identities of arithmetic, which also bring steps to one form: constants last, and added. */
#include "actionc/opt/flow/simplifier.h"

bool split_sum(const struct simplifier *simplifier, struct value value, unsigned width,
               struct value *rest, struct ref *constant)
{
    const struct step *sum = value.kind == VALUE_REG ? fact_for(simplifier, value.reg) : NULL;
    if (sum == NULL || !step_is(sum, OP_ADD) || !is_whole_constant(sum->right))
        return false;
    bool is_whole = sum->width == 2 ? value.width == 2 : sum->is_exact && sum->left.width == 1;
    *rest = sum->left;
    *constant = sum->right.ref;
    return width == 1 || is_whole;
}

bool add_constants(struct ref *sum, struct ref more)
{
    if (sum->label != NULL && more.label != NULL)
        return false;
    *sum = sum->label != NULL ? ref_plus(*sum, more.offset) : ref_plus(more, sum->offset);
    return true;
}

static void gather_constants(const struct simplifier *simplifier, struct step *step)
{
    struct value rest;
    struct ref constant = step->right.ref;
    struct ref inner;
    if (is_whole_constant(step->left) && add_constants(&constant, step->left.ref)) {
        step_become_move(step, value_constant(constant));
    } else if (split_sum(simplifier, step->left, step->width, &rest, &inner) &&
               add_constants(&constant, inner)) {
        step->left = rest;
        step->right = value_constant(constant);
        step->is_exact = false;
    }
}

/* 2*(i+1) is 2*i+2, so that neighbouring elements share the doubling and the 2 joins the base. */
static void double_first(struct simplifier *simplifier, struct step *step)
{
    struct value rest;
    struct ref constant;
    if (step->width != 2 || !split_sum(simplifier, step->left, 2, &rest, &constant) ||
        constant.label != NULL || simplifier->graph->regs.items[step->left.reg].storage != NULL)
        return;
    step->op = OP_ADD;
    step->left = simplifier_compute(simplifier, OP_SHIFT_LEFT, rest, value_number(1), step->span);
    step->right = value_number(2U * constant.offset);
}

static bool leaves_as_is(const struct step *step)
{
    unsigned all = (unsigned)range_full(step->width).high;
    unsigned number = step->right.ref.offset;
    switch (step->op) {
    case OP_ADD:
    case OP_OR:
    case OP_XOR:
        return (number & all) == 0;
    case OP_AND:
        return (number & all) == all;
    case OP_MULTIPLY:
    case OP_DIVIDE:
        return number == 1;
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return number == 0;
    default:
        return false;
    }
}

static void put_constant_last(struct step *step)
{
    bool commutes = step->op <= OP_MULTIPLY && step->op != OP_SUBTRACT;
    if (commutes && step->left.kind == VALUE_CONSTANT && step->right.kind != VALUE_CONSTANT) {
        struct value left = step->left;
        step->left = step->right;
        step->right = left;
    } else if (step->op == OP_SUBTRACT && value_is_number(step->right)) {
        step->op = OP_ADD;
        step->right = value_number(0U - step->right.ref.offset);
    }
}

void simplify_algebra(struct simplifier *simplifier, struct step *step)
{
    if (step->kind == STEP_MOVE)
        step->left = value_cut(step->left, step->width);
    if (step->kind != STEP_BINARY || step->remainder != 0 || step_is_ordered(step))
        return;
    put_constant_last(step);
    bool is_to_reg = step->result.kind == VALUE_REG;
    if (is_to_reg && step->op == OP_ADD && step->left.kind == VALUE_REG &&
        value_equal(step->left, step->right)) {
        step->op = OP_SHIFT_LEFT;
        step->right = value_number(1);
    } else if (step->op == OP_MULTIPLY && value_power(step->right) > 0) {
        step->op = OP_SHIFT_LEFT;
        step->right = value_number((unsigned)value_power(step->right));
    }
    if (step->op == OP_SHIFT_LEFT && value_is(step->right, 1))
        double_first(simplifier, step);
    else if (step->op == OP_ADD && is_whole_constant(step->right))
        gather_constants(simplifier, step);
    if (step->kind == STEP_BINARY && value_is_number(step->right) && leaves_as_is(step))
        step_become_move(step, step->left);
}
