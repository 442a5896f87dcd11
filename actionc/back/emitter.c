#include "actionc/back/emitter.h"

void emit_line(struct emitter *emitter, struct line line)
{
    bool instruction = line.kind == LINE_INSTRUCTION;
    if (instruction ? line.mnemonic == LDY || line.mnemonic == TAY || line.mnemonic == JSR
                    : line.kind != LINE_SOURCE)
        emitter->y = Y_UNKNOWN;
    VEC_PUSH(&emitter->code->lines, line);
}

void emit_implied(struct emitter *emitter, enum mnemonic mnemonic)
{
    emit_line(emitter, (struct line){ .mnemonic = mnemonic, .mode = MODE_IMPLIED });
}

void emit_immediate(struct emitter *emitter, enum mnemonic mnemonic, unsigned value)
{
    emit_line(emitter, (struct line){ .mnemonic = mnemonic,
                                      .mode = MODE_IMMEDIATE,
                                      .ref = { NULL, (uint16_t)value } });
}

void emit_absolute(struct emitter *emitter, enum mnemonic mnemonic, struct ref ref)
{
    emit_line(emitter, (struct line){ .mnemonic = mnemonic, .mode = MODE_ABSOLUTE, .ref = ref });
}

void emit_fixed(struct emitter *emitter, enum mnemonic mnemonic, unsigned address)
{
    emit_absolute(emitter, mnemonic, (struct ref){ NULL, (uint16_t)address });
}

void emit_branch(struct emitter *emitter, enum mnemonic mnemonic, struct ref target, bool far)
{
    emit_line(
        emitter,
        (struct line){ .mnemonic = mnemonic, .mode = MODE_RELATIVE, .ref = target, .far = far });
}

void emit_label(struct emitter *emitter, struct ref label)
{
    emit_line(emitter, (struct line){ LINE_LABEL, .ref = label });
}

void emit_helper(struct emitter *emitter, unsigned vector)
{
    emit_line(emitter,
              (struct line){ LINE_HELPER, JSR, MODE_ABSOLUTE, .ref = { NULL, (uint16_t)vector } });
}

void emit_set_y(struct emitter *emitter, int value)
{
    if (emitter->y == value)
        return;
    if (emitter->y != Y_UNKNOWN && abs(emitter->y - value) == 1)
        emit_implied(emitter, emitter->y < value ? INY : DEY);
    else
        emit_immediate(emitter, LDY, (unsigned)value);
    emitter->y = value;
}

int operand_known_byte(struct operand operand, unsigned byte)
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

bool operand_byte_is_at(const struct emitter *emitter, struct operand operand, unsigned byte,
                        unsigned address)
{
    return operand.kind == OPERAND_TEMP && byte < operand.width &&
           place_of(emitter, operand).offset + byte == address;
}

void emit_byte(struct emitter *emitter, enum mnemonic mnemonic, struct operand operand,
               unsigned byte)
{
    struct line line = { .mnemonic = mnemonic, .ref = operand.ref };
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
