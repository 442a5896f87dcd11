/* The order of a routine's code, and the calling convention. */
#include "actionc/back/code.h"

#include "actionc/back/arithmetic.h"

static void select_enter(struct emitter *emitter, const struct routine *routine)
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
    emit_line(emitter, (struct line){ LINE_ITEMS, .items = items.first });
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

static void select_call(struct emitter *emitter, const struct ir *call, cell_set saved)
{
    unsigned bytes = load_arguments(emitter, call);
    if (call_repeats_a_in_y(call->callee, bytes))
        emit_implied(emitter, TAY);
    emit_line(emitter, (struct line){ LINE_INSTRUCTION, JSR, MODE_ABSOLUTE, call->target,
                                      .span = call->span });
    if (call->result.kind != OPERAND_NONE && !operand_byte_is_at(emitter, call->result, 0, RESULT))
        select_move(emitter, call->result,
                    (struct operand){ OPERAND_MEMORY, 2, .ref = { NULL, RESULT } });
    restore_cells(emitter, saved);
}

static void select_one(struct emitter *emitter, const struct ir_routine *routine, size_t at)
{
    const struct ir *ir = &routine->code.items[at];
    switch (ir->kind) {
    case IR_SOURCE:
        emit_line(emitter, (struct line){ LINE_SOURCE, .span = ir->span });
        break;
    case IR_LABEL:
        emit_label(emitter, ir->target);
        break;
    case IR_ITEMS:
        emit_line(emitter,
                  (struct line){ ir->is_block ? LINE_BLOCK : LINE_ITEMS, .items = ir->items });
        break;
    case IR_ENTER:
        select_enter(emitter, routine->routine);
        break;
    case IR_DELAY:
        emit_line(emitter, (struct line){ LINE_ONE_PAGE, .ref = ir->target });
        break;
    case IR_WHOLE:
        break;
    case IR_MOVE:
        select_move(emitter, ir->result, ir->left);
        break;
    case IR_BINARY:
        select_binary(emitter, ir);
        break;
    case IR_WORD_ELEMENT:
        select_word_element(emitter, ir);
        break;
    case IR_JUMP:
        emit_absolute(emitter, JMP, ir->target);
        break;
    case IR_BRANCH:
        select_branch(emitter, ir);
        break;
    case IR_STEP:
        select_step(emitter, ir);
        break;
    case IR_BEGIN_CALL:
        save_cells(emitter, emitter->allocation.saved[at]);
        break;
    case IR_CALL:
        select_call(emitter, ir, emitter->allocation.saved[at]);
        break;
    case IR_RETURN:
        emit_implied(emitter, RTS);
        break;
    }
}

void code_generate(struct arena *arena, struct report *report, const struct routine *routine,
                   struct code *code)
{
    struct ir_routine ir = { 0 };
    ir_lower(arena, routine, &ir);
    struct emitter emitter = { arena, code, temps_allocate(arena, report, &ir), Y_UNKNOWN };
    for (size_t at = 0; at < ir.code.count; at++)
        select_one(&emitter, &ir, at);
    ir_free(&ir);
}
