#include "actionc/back/arithmetic.h"

/* Shifting a variable where it lies is worth this many steps. */
#define IN_PLACE_SHIFT_LIMIT 4

static bool is_result(struct operand operand)
{
    return operand.ref.label == NULL && operand.ref.offset == RESULT;
}

void select_move(struct emitter *emitter, struct operand result, struct operand value)
{
    /* Zeros and ones go through Y, which often has them already; but a FUNC's result is in A. */
    bool through_y =
        result.kind == OPERAND_MEMORY && !is_result(result) && value.kind == OPERAND_CONSTANT;
    for (unsigned byte = result.width; byte-- > 0;) {
        int known = operand_known_byte(value, byte);
        if (through_y && (known == 0 || known == 1)) {
            emit_set_y(emitter, known);
            emit_byte(emitter, STY, result, byte);
        } else if (result.kind != OPERAND_TEMP ||
                   !operand_byte_is_at(emitter, value, byte,
                                       emitter->allocation.addresses[result.temp] + byte)) {
            emit_byte(emitter, LDA, value, byte);
            emit_byte(emitter, STA, result, byte);
        }
    }
}

/* Stores A as the low byte of a result that has no more to it. */
static void store_byte(struct emitter *emitter, struct operand result)
{
    emit_byte(emitter, STA, result, 0);
    if (result.width == 2) {
        emit_immediate(emitter, LDA, 0);
        emit_byte(emitter, STA, result, 1);
    }
}

static bool changes_in_place(const struct ir *ir)
{
    return (ir->result.kind == OPERAND_MEMORY || ir->result.kind == OPERAND_INDEXED) &&
           operand_same_place(ir->result, ir->left);
}

static void increment(struct emitter *emitter, struct operand operand)
{
    emit_byte(emitter, INC, operand, 0);
    if (operand.width == 1)
        return;
    int y = emitter->y;
    struct ref done = ref_new_label(emitter->arena, NULL);
    emit_branch(emitter, BNE, done, false);
    emit_byte(emitter, INC, operand, 1);
    emit_label(emitter, done);
    emitter->y = y;
}

static void select_bytewise(struct emitter *emitter, const struct ir *ir)
{
    if (ir->op == OP_ADD && changes_in_place(ir) && operand_is_number(ir->right, 1)) {
        increment(emitter, ir->result);
        return;
    }
    if (ir->op == OP_ADD || ir->op == OP_SUBTRACT)
        emit_implied(emitter, ir->op == OP_ADD ? CLC : SEC);
    emit_byte(emitter, LDA, ir->left, 0);
    emit_byte(emitter, bytewise_mnemonic(ir->op), ir->right, 0);
    if (ir->type == TYPE_BYTE || ir->result.width == 1) {
        store_byte(emitter, ir->result);
        return;
    }
    /* Through a pointer, the low byte could land on an operand's high one, so it waits. */
    bool waits = ir->result.kind == OPERAND_INDIRECT;
    if (waits)
        emit_implied(emitter, PHA);
    else
        emit_byte(emitter, STA, ir->result, 0);
    emit_byte(emitter, LDA, ir->left, 1);
    emit_byte(emitter, bytewise_mnemonic(ir->op), ir->right, 1);
    emit_byte(emitter, STA, ir->result, 1);
    if (waits) {
        emit_implied(emitter, PLA);
        emit_byte(emitter, STA, ir->result, 0);
    }
}

static void call_helper(struct emitter *emitter, const struct ir *ir, unsigned vector,
                        unsigned right_width)
{
    for (unsigned byte = right_width; byte-- > 0;) {
        emit_byte(emitter, LDA, ir->right, byte);
        emit_fixed(emitter, STA, RIGHT_OPERAND + byte);
    }
    if (ir->left.width == 2) {
        emit_byte(emitter, LDA, ir->left, 1);
        emit_implied(emitter, TAX);
    }
    emit_byte(emitter, LDA, ir->left, 0);
    if (ir->left.width == 1)
        emit_immediate(emitter, LDX, 0);
    emit_helper(emitter, vector);
    if (ir->type == TYPE_BYTE || ir->result.width == 1) {
        store_byte(emitter, ir->result);
        return;
    }
    emit_byte(emitter, STA, ir->result, 0);
    emit_implied(emitter, TXA);
    emit_byte(emitter, STA, ir->result, 1);
}

static void shift_in_place(struct emitter *emitter, struct operand operand, bool left)
{
    if (operand.width == 1) {
        emit_byte(emitter, left ? ASL : LSR, operand, 0);
    } else {
        emit_byte(emitter, left ? ASL : LSR, operand, left ? 0 : 1);
        emit_byte(emitter, left ? ROL : ROR, operand, left ? 1 : 0);
    }
}

static void select_shift(struct emitter *emitter, const struct ir *ir)
{
    bool left = ir->op == OP_SHIFT_LEFT;
    int count = operand_known_byte(ir->right, 0);

    if (count == 0) {
        select_move(emitter, ir->result, ir->left);
    } else if (count > 0 && count <= IN_PLACE_SHIFT_LIMIT && changes_in_place(ir)) {
        while (count-- > 0)
            shift_in_place(emitter, ir->result, left);
    } else if (count >= 8 && ir->type == TYPE_BYTE) {
        select_move(emitter, ir->result, operand_number(0));
    } else if (count > 0 && ir->type == TYPE_BYTE) {
        emit_byte(emitter, LDA, ir->left, 0);
        while (count-- > 0)
            emit_implied(emitter, left ? ASL : LSR);
        store_byte(emitter, ir->result);
    } else {
        call_helper(emitter, ir, left ? VECTOR_SHIFT_LEFT : VECTOR_SHIFT_RIGHT, 1);
    }
}

void select_binary(struct emitter *emitter, const struct ir *ir)
{
    if (ir->op == OP_MULTIPLY)
        call_helper(emitter, ir, VECTOR_MULTIPLY, 2);
    else if (ir->op == OP_DIVIDE)
        call_helper(emitter, ir, VECTOR_DIVIDE, 2);
    else if (ir->op == OP_REMAINDER)
        call_helper(emitter, ir, VECTOR_REMAINDER, 2);
    else if (ir->op == OP_SHIFT_LEFT || ir->op == OP_SHIFT_RIGHT)
        select_shift(emitter, ir);
    else
        select_bytewise(emitter, ir);
}

/* Two carries go into the high byte, the doubling's and the sum's; one waits on the stack. */
void select_word_element(struct emitter *emitter, const struct ir *ir)
{
    emit_byte(emitter, LDA, ir->right, 0);
    emit_implied(emitter, ASL);
    emit_implied(emitter, PHP);
    emit_implied(emitter, CLC);
    emit_byte(emitter, ADC, ir->left, 0);
    emit_byte(emitter, STA, ir->result, 0);
    emit_byte(emitter, LDA, ir->right, 1);
    emit_implied(emitter, ROL);
    emit_implied(emitter, PLP);
    emit_byte(emitter, ADC, ir->left, 1);
    emit_byte(emitter, STA, ir->result, 1);
}

/* Leaves Z set if they are equal. */
static void compare_for_equality(struct emitter *emitter, const struct ir *ir)
{
    bool with_zero = operand_is_number(ir->right, 0);
    emit_byte(emitter, LDA, ir->left, 0);
    if (!with_zero)
        emit_byte(emitter, EOR, ir->right, 0);
    if (ir->type == TYPE_BYTE)
        return;
    if (with_zero) {
        emit_byte(emitter, ORA, ir->left, 1);
        return;
    }
    struct ref decided = ref_new_label(emitter->arena, NULL);
    int y = emitter->y;
    emit_branch(emitter, BNE, decided, false);
    emit_byte(emitter, ORA, ir->left, 1);
    emit_byte(emitter, EOR, ir->right, 1);
    bool y_kept = y == emitter->y;
    emit_label(emitter, decided);
    if (y_kept)
        emitter->y = y;
}

/* Signed order is the sign of the difference, with no regard to overflow. */
void select_branch(struct emitter *emitter, const struct ir *ir)
{
    if (ir->op == OP_EQUAL || ir->op == OP_UNEQUAL) {
        compare_for_equality(emitter, ir);
        emit_branch(emitter, ir->op == OP_EQUAL ? BEQ : BNE, ir->target, ir->far);
        return;
    }
    bool swapped = ir->op == OP_GREATER || ir->op == OP_LESS_EQUAL;
    bool less = ir->op == OP_LESS || ir->op == OP_GREATER;
    for (unsigned byte = 0; byte < type_width(ir->type); byte++) {
        emit_byte(emitter, LDA, swapped ? ir->right : ir->left, byte);
        emit_byte(emitter, byte == 0 ? CMP : SBC, swapped ? ir->left : ir->right, byte);
    }
    if (ir->type == TYPE_INT)
        emit_branch(emitter, less ? BMI : BPL, ir->target, ir->far);
    else
        emit_branch(emitter, less ? BCC : BCS, ir->target, ir->far);
}

void select_step(struct emitter *emitter, const struct ir *ir)
{
    emit_byte(emitter, INC, ir->result, 0);
    if (ir->result.width == 2) {
        struct ref jump = ref_new_label(emitter->arena, NULL);
        emit_line(emitter, (struct line){ .mnemonic = BNE,
                                          .mode = MODE_RELATIVE,
                                          .ref = ir->target,
                                          .fallback = jump });
        emit_byte(emitter, INC, ir->result, 1);
        emit_label(emitter, jump);
    }
    emit_absolute(emitter, JMP, ir->target);
}
