/* Shifts by a constant. The result is always a reg. */
#include "actionc/opt/machine/selector.h"

/* From here on, it is shorter to move a whole byte and shift back. */
#define SHIFT_BACK_FROM 6

static void shift_a(struct selector *selector, enum mnemonic mnemonic, unsigned count)
{
    if (count == 7) {
        put_implied(selector, mnemonic == ASL ? LSR : ASL);
        put_number(selector, LDA, 0);
        put_implied(selector, mnemonic == ASL ? ROR : ROL);
        return;
    }
    for (count = MIN(count, 8); count > 0; count--)
        put_implied(selector, mnemonic);
}

/* The low byte is in A, and the high one in the reg. */
static void shift_pair(struct selector *selector, struct value reg, bool left, unsigned count)
{
    while (count-- > 0) {
        if (left)
            put_implied(selector, ASL);
        put_byte(selector, left ? ROL : LSR, reg, 1);
        if (!left)
            put_implied(selector, ROR);
    }
}

static bool is_in_place(const struct step *step, unsigned count)
{
    return count == 1 && step->left.kind == VALUE_REG && step->left.reg == step->result.reg &&
           step->left.width == step->width && step->result.width == step->width;
}

static void shift_in_place(struct selector *selector, const struct step *step, bool left)
{
    unsigned first = left ? 0 : step->width - 1;
    put_byte(selector, left ? ASL : LSR, step->result, first);
    if (step->width == 2)
        put_byte(selector, left ? ROL : ROR, step->result, 1 - first);
}

static void shift_once(struct selector *selector, const struct step *step, bool left)
{
    unsigned first = left ? 0 : 1;
    put_byte(selector, LDA, step->left, first);
    put_implied(selector, left ? ASL : LSR);
    if (first < step->result.width)
        put_byte(selector, STA, step->result, first);
    put_byte(selector, LDA, step->left, 1 - first);
    put_implied(selector, left ? ROL : ROR);
    if (step->width == 1)
        put_low_result(selector, step->result);
    else
        put_byte(selector, STA, step->result, 1 - first);
}

static void widen_leftwards(struct selector *selector, const struct step *step, unsigned count)
{
    struct value result = step->result;
    unsigned within = 0; /* shifts that cannot leave the low byte */
    while (within < count && value_range(step->left).high << (within + 1) <= UINT8_MAX)
        within++;
    if (count - within > 1 && count >= SHIFT_BACK_FROM) {
        put_byte(selector, LDA, step->left, 0);
        put_implied(selector, LSR);
        put_byte(selector, STA, result, 1);
        put_number(selector, LDA, 0);
        put_implied(selector, ROR);
        shift_pair(selector, result, false, 7 - count);
        put_byte(selector, STA, result, 0);
        return;
    }
    put_byte(selector, LDA, step->left, 0);
    shift_a(selector, ASL, within);
    if (count - within == 1) {
        put_implied(selector, ASL);
        put_byte(selector, STA, result, 0);
        put_number(selector, LDA, 0);
        put_implied(selector, ROL);
        put_byte(selector, STA, result, 1);
        return;
    }
    unsigned spare = selector->residents.regs[CELL_X] != 0 ? CELL_Y : CELL_X;
    put_number(selector, register_set(spare)->load, 0);
    put_byte(selector, register_set(spare)->store, result, 1);
    shift_pair(selector, result, true, count - within);
    put_byte(selector, STA, result, 0);
}

static void shift_word(struct selector *selector, const struct step *step, bool left,
                       unsigned count)
{
    struct value work = step->width == 2 ? step->result : graph_new_value(selector->machine, 2);
    bool shifts_back = step->width == 1 && count >= SHIFT_BACK_FROM - 1;
    put_copy(selector, work, step->left, 1);
    put_byte(selector, LDA, step->left, 0);
    shift_pair(selector, work, left || shifts_back, shifts_back ? 8 - count : count);
    if (shifts_back)
        put_byte(selector, LDA, work, 1);
    if (step->width == 1)
        put_low_result(selector, step->result);
    else
        put_byte(selector, STA, work, 0);
}

void select_shift(struct selector *selector, const struct step *step)
{
    bool left = step->op == OP_SHIFT_LEFT;
    unsigned count = step->right.ref.offset & 0xFF;
    if (is_in_place(step, count) && !a_holds(selector, step->left, 0)) {
        shift_in_place(selector, step, left);
    } else if (left ? step->width == 1 : step->left.width == 1) {
        put_byte(selector, LDA, step->left, 0);
        shift_a(selector, left ? ASL : LSR, count);
        put_low_result(selector, step->result);
    } else if (count >= 8) {
        put_byte(selector, LDA, step->left, !left);
        shift_a(selector, left ? ASL : LSR, count - 8);
        put_byte(selector, STA, step->result, left);
        if (step->result.width == 2)
            put_copy(selector, step->result, value_number(0), !left);
    } else if (step->left.width == 1) {
        widen_leftwards(selector, step, count);
    } else if (count == 1) {
        shift_once(selector, step, left);
    } else {
        shift_word(selector, step, left, count);
    }
}
