/*
 * Plain code: each instruction of the intermediate form becomes a fixed sequence. The sequences
 * take about the time that the cartridge's take and use the same registers, because programs are
 * paced by them and code blocks follow them. Only the value of Y is tracked from one to the next.
 *
 *     a = b + 1      clc  lda b  adc #1  sta a
 */
#include "actionc/back/back.h"

#define Y_UNKNOWN (-1)

struct emitter {
    struct arena *arena;
    struct code *code;
    struct temp_places allocation;
    int y; /* what Y is known to hold */
};

static void emit_line(struct emitter *emitter, struct asm_line line)
{
    bool instruction = line.kind == ASM_INSTRUCTION;
    if (instruction ? line.mnemonic == LDY || line.mnemonic == TAY || line.mnemonic == JSR
                    : line.kind != ASM_SOURCE)
        emitter->y = Y_UNKNOWN;
    VEC_PUSH(&emitter->code->lines, line);
}

static void emit_implied(struct emitter *emitter, enum mnemonic mnemonic)
{
    emit_line(emitter, (struct asm_line){ .mnemonic = mnemonic, .mode = MODE_IMPLIED });
}

static void emit_immediate(struct emitter *emitter, enum mnemonic mnemonic, unsigned value)
{
    emit_line(emitter, (struct asm_line){ ASM_INSTRUCTION, mnemonic, MODE_IMMEDIATE,
                                          .ref = { NULL, (uint16_t)value } });
}

static void emit_absolute(struct emitter *emitter, enum mnemonic mnemonic, struct ref ref)
{
    emit_line(emitter, (struct asm_line){ ASM_INSTRUCTION, mnemonic, MODE_ABSOLUTE, .ref = ref });
}

static void emit_fixed(struct emitter *emitter, enum mnemonic mnemonic, unsigned address)
{
    emit_absolute(emitter, mnemonic, (struct ref){ NULL, (uint16_t)address });
}

static void emit_branch(struct emitter *emitter, enum mnemonic mnemonic, struct ref target,
                        bool far)
{
    emit_line(emitter, (struct asm_line){ ASM_INSTRUCTION, mnemonic, MODE_RELATIVE, .ref = target,
                                          .far = far });
}

static void emit_label(struct emitter *emitter, struct ref label)
{
    emit_line(emitter, (struct asm_line){ ASM_LABEL, .ref = label });
}

static void emit_helper(struct emitter *emitter, unsigned vector)
{
    emit_line(emitter, (struct asm_line){ ASM_HELPER, JSR, MODE_ABSOLUTE,
                                          .ref = { NULL, (uint16_t)vector } });
}

static void emit_set_y(struct emitter *emitter, int value)
{
    if (emitter->y == value)
        return;
    if (emitter->y != Y_UNKNOWN && abs(emitter->y - value) == 1)
        emit_implied(emitter, emitter->y < value ? INY : DEY);
    else
        emit_immediate(emitter, LDY, (unsigned)value);
    emitter->y = value;
}

/* The byte's value if it is known now, or -1. */
static int operand_known_byte(struct operand operand, unsigned byte)
{
    if (byte >= operand.width)
        return 0;
    if (operand.kind != OPERAND_CONSTANT || operand.ref.label != NULL)
        return -1;
    return operand.ref.offset >> (8 * byte) & 0xFF;
}

/* Of memory or a temporary. */
static struct ref place_of(const struct emitter *emitter, struct operand operand)
{
    if (operand.kind == OPERAND_TEMP)
        return (struct ref){ NULL, emitter->allocation.addresses[operand.temp] };
    return operand.ref;
}

/* Whether the byte is at this plain address. */
static bool operand_byte_is_at(const struct emitter *emitter, struct operand operand, unsigned byte,
                               unsigned address)
{
    return operand.kind == OPERAND_TEMP && byte < operand.width &&
           place_of(emitter, operand).offset + byte == address;
}

/* Sets up X or Y as the operand needs, which changes N and Z but not A or the carry. */
static void emit_byte(struct emitter *emitter, enum mnemonic mnemonic, struct operand operand,
                      unsigned byte)
{
    struct asm_line line = { .mnemonic = mnemonic, .ref = operand.ref };
    int known = operand_known_byte(operand, byte);
    if (known >= 0) {
        emit_immediate(emitter, mnemonic, (unsigned)known);
        return;
    }
    if (operand.kind == OPERAND_CONSTANT) {
        line.mode = MODE_IMMEDIATE;
        line.high = byte == 1;
    } else if (operand.kind == OPERAND_INDEXED) {
        emit_absolute(emitter, LDX, place_of(emitter, *operand.via));
        line.mode = MODE_ABSOLUTE_X;
    } else if (operand.kind == OPERAND_INDIRECT) {
        emit_set_y(emitter, (int)byte);
        line.mode = MODE_INDIRECT_Y;
        line.ref = place_of(emitter, *operand.via);
    } else {
        line.mode = MODE_ABSOLUTE;
        line.ref = ref_plus(place_of(emitter, operand), byte);
    }
    emit_line(emitter, line);
}

/* Shifting a variable where it lies is worth this many steps. */
#define IN_PLACE_SHIFT_LIMIT 4

static bool is_result(struct operand operand)
{
    return operand.ref.label == NULL && operand.ref.offset == RESULT;
}

static void gen_move(struct emitter *emitter, struct operand result, struct operand value)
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

static void gen_bytewise(struct emitter *emitter, const struct ir *ir)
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

static void gen_shift(struct emitter *emitter, const struct ir *ir)
{
    bool left = ir->op == OP_SHIFT_LEFT;
    int count = operand_known_byte(ir->right, 0);

    if (count == 0) {
        gen_move(emitter, ir->result, ir->left);
    } else if (count > 0 && count <= IN_PLACE_SHIFT_LIMIT && changes_in_place(ir)) {
        while (count-- > 0)
            shift_in_place(emitter, ir->result, left);
    } else if (count >= 8 && ir->type == TYPE_BYTE) {
        gen_move(emitter, ir->result, operand_number(0));
    } else if (count > 0 && ir->type == TYPE_BYTE) {
        emit_byte(emitter, LDA, ir->left, 0);
        while (count-- > 0)
            emit_implied(emitter, left ? ASL : LSR);
        store_byte(emitter, ir->result);
    } else {
        call_helper(emitter, ir, left ? VECTOR_SHIFT_LEFT : VECTOR_SHIFT_RIGHT, 1);
    }
}

static void gen_binary(struct emitter *emitter, const struct ir *ir)
{
    if (ir->op == OP_MULTIPLY)
        call_helper(emitter, ir, VECTOR_MULTIPLY, 2);
    else if (ir->op == OP_DIVIDE)
        call_helper(emitter, ir, VECTOR_DIVIDE, 2);
    else if (ir->op == OP_REMAINDER)
        call_helper(emitter, ir, VECTOR_REMAINDER, 2);
    else if (ir->op == OP_SHIFT_LEFT || ir->op == OP_SHIFT_RIGHT)
        gen_shift(emitter, ir);
    else
        gen_bytewise(emitter, ir);
}

/* Two carries go into the high byte, from the doubling and from the sum. One waits on the stack. */
static void gen_word_element(struct emitter *emitter, const struct ir *ir)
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
static void gen_branch(struct emitter *emitter, const struct ir *ir)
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

static void gen_step(struct emitter *emitter, const struct ir *ir)
{
    emit_byte(emitter, INC, ir->result, 0);
    if (ir->result.width == 2) {
        struct ref jump = ref_new_label(emitter->arena, NULL);
        emit_line(emitter, (struct asm_line){ ASM_INSTRUCTION, BNE, MODE_RELATIVE,
                                              .ref = ir->target, .fallback = jump });
        emit_byte(emitter, INC, ir->result, 1);
        emit_label(emitter, jump);
    }
    emit_absolute(emitter, JMP, ir->target);
}

static void gen_enter(struct emitter *emitter, const struct routine *routine)
{
    if (routine->argument_bytes == 0)
        return;
    struct ref first = routine->parameters[0]->address;
    if (routine->argument_bytes < REGISTER_BYTES) {
        if (routine->argument_bytes == 2)
            emit_absolute(emitter, STX, ref_plus(first, 1));
        emit_absolute(emitter, STA, first);
        return;
    }
    struct term *terms = arena_alloc(emitter->arena, 2 * sizeof *terms);
    struct items items = { 0 };
    terms[0].ref = first;
    terms[1].ref.offset = (uint16_t)(routine->argument_bytes - 1);
    items_add(&items, emitter->arena,
              (struct item){ .kind = ITEM_VALUE, .value = terms, .size = 2 });
    items_add(&items, emitter->arena,
              (struct item){ .kind = ITEM_VALUE, .value = terms + 1, .size = 1 });
    emit_helper(emitter, VECTOR_STORE_ARGUMENTS);
    emit_line(emitter, (struct asm_line){ ASM_ITEMS, .items = items.first });
}

static void save_cells(struct emitter *emitter, cell_set cells)
{
    for (unsigned bit = CELL_SET_BITS; bit-- > 0;) {
        if (cells >> bit & 1) {
            emit_fixed(emitter, LDA, CELL_SET_BASE + bit);
            emit_implied(emitter, PHA);
        }
    }
}

static void restore_cells(struct emitter *emitter, cell_set cells)
{
    for (unsigned bit = 0; bit < CELL_SET_BITS; bit++) {
        if (cells >> bit & 1) {
            emit_implied(emitter, PLA);
            emit_fixed(emitter, STA, CELL_SET_BASE + bit);
        }
    }
}

/* Last byte first, so that A is free until the end. Returns the number of bytes. */
static unsigned load_arguments(struct emitter *emitter, const struct ir *call)
{
    static const enum mnemonic loads[REGISTER_BYTES] = { LDA, LDX, LDY };
    unsigned total = 0;
    for (unsigned i = 0; i < call->argument_count; i++)
        total += parameter_width(call->callee, i);
    unsigned position = total;
    for (unsigned i = call->argument_count; i-- > 0;) {
        for (unsigned byte = parameter_width(call->callee, i); byte-- > 0;) {
            if (--position < REGISTER_BYTES) {
                emit_byte(emitter, loads[position], call->arguments[i], byte);
            } else if (!operand_byte_is_at(emitter, call->arguments[i], byte,
                                           ARGUMENTS + position)) {
                emit_byte(emitter, LDA, call->arguments[i], byte);
                emit_fixed(emitter, STA, ARGUMENTS + position);
            }
        }
    }
    return total;
}

static void gen_call(struct emitter *emitter, const struct ir *call, cell_set saved)
{
    unsigned bytes = load_arguments(emitter, call);
    if (call_repeats_a_in_y(call->callee, bytes))
        emit_implied(emitter, TAY);
    emit_line(emitter, (struct asm_line){ ASM_INSTRUCTION, JSR, MODE_ABSOLUTE, call->target,
                                          .span = call->span });
    if (call->result.kind != OPERAND_NONE && !operand_byte_is_at(emitter, call->result, 0, RESULT))
        gen_move(emitter, call->result,
                 (struct operand){ OPERAND_MEMORY, 2, .ref = { NULL, RESULT } });
    restore_cells(emitter, saved);
}

static void gen_one(struct emitter *emitter, const struct ir_routine *routine, size_t at)
{
    const struct ir *ir = &routine->code.items[at];
    switch (ir->kind) {
    case IR_SOURCE:
        emit_line(emitter, (struct asm_line){ ASM_SOURCE, .span = ir->span });
        break;
    case IR_LABEL:
        emit_label(emitter, ir->target);
        break;
    case IR_ITEMS:
        emit_line(emitter,
                  (struct asm_line){ ir->is_block ? ASM_BLOCK : ASM_ITEMS, .items = ir->items });
        break;
    case IR_ENTER:
        gen_enter(emitter, routine->routine);
        break;
    case IR_TIMING_LOOP:
        emit_line(emitter, (struct asm_line){ ASM_ONE_PAGE, .ref = ir->target });
        break;
    case IR_MOVE:
        gen_move(emitter, ir->result, ir->left);
        break;
    case IR_BINARY:
        gen_binary(emitter, ir);
        break;
    case IR_WORD_ELEMENT:
        gen_word_element(emitter, ir);
        break;
    case IR_JUMP:
        emit_absolute(emitter, JMP, ir->target);
        break;
    case IR_BRANCH:
        gen_branch(emitter, ir);
        break;
    case IR_STEP:
        gen_step(emitter, ir);
        break;
    case IR_BEGIN_CALL:
        save_cells(emitter, emitter->allocation.saved[at]);
        break;
    case IR_CALL:
        gen_call(emitter, ir, emitter->allocation.saved[at]);
        break;
    case IR_RETURN:
        emit_implied(emitter, RTS);
        break;
    }
}

void actionc_generate(struct arena *arena, struct reporter *report, const struct routine *routine,
                      struct code *code)
{
    struct ir_routine ir = { 0 };
    ir_lower(arena, routine, (struct lower_options){ 0 }, &ir);
    struct emitter emitter = { arena, code, temps_allocate(arena, report, &ir), Y_UNKNOWN };
    for (size_t at = 0; at < ir.code.count; at++)
        gen_one(&emitter, &ir, at);
    ir_free(&ir);
}
