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

bool step_low_byte_is_independent(const struct step *step)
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

enum {
    A = CPU_BIT(CELL_A),
    X = CPU_BIT(CELL_X),
    Y = CPU_BIT(CELL_Y),
    C = CPU_BIT(CELL_CARRY),
    F = CPU_BIT(CELL_FLAGS),
    M = 1, /* the operand; or with none, A */
};

static const struct {
    uint8_t reads, writes;
} effects[MNEMONIC_COUNT] = {
    /* clang-format off */
    [LDA] = { M, A | F },  [LDX] = { M, X | F },  [LDY] = { M, Y | F },
    [STA] = { A, M },      [STX] = { X, M },      [STY] = { Y, M },
    [TAX] = { A, X | F },  [TAY] = { A, Y | F },  [TXA] = { X, A | F },  [TYA] = { Y, A | F },
    [INX] = { X, X | F },  [DEX] = { X, X | F },  [INY] = { Y, Y | F },  [DEY] = { Y, Y | F },
    [INC] = { M, M | F },  [DEC] = { M, M | F },  [CLC] = { 0, C },      [SEC] = { 0, C },
    [BCC] = { C, 0 },      [BCS] = { C, 0 },      [JSR] = { 0, CPU_ALL },
    [BEQ] = { F, 0 },      [BNE] = { F, 0 },      [BMI] = { F, 0 },      [BPL] = { F, 0 },
    [AND] = { A | M, A | F },  [ORA] = { A | M, A | F },  [EOR] = { A | M, A | F },
    [CMP] = { A | M, C | F },  [CPX] = { X | M, C | F },  [CPY] = { Y | M, C | F },
    [ASL] = { M, M | C | F },  [ROL] = { M | C, M | C | F },  [ADC] = { A | M | C, A | C | F },
    [LSR] = { M, M | C | F },  [ROR] = { M | C, M | C | F },  [SBC] = { A | M | C, A | C | F },
    /* clang-format on */
};

static unsigned in_cpu(const struct cpu_instruction *instruction, unsigned set)
{
    return (set & ~(unsigned)M) | ((set & M) && instruction->form == FORM_NONE ? A : 0);
}

unsigned instruction_reads(const struct cpu_instruction *instruction)
{
    unsigned set = in_cpu(instruction, effects[instruction->mnemonic].reads) | instruction->passes;
    if (instruction->is_guarded)
        set |= effects[instruction->guard].reads;
    if (instruction->form == FORM_X)
        set |= X;
    return instruction->form == FORM_Y || instruction->form == FORM_POINTER ? set | Y : set;
}

unsigned instruction_writes(const struct cpu_instruction *instruction)
{
    return in_cpu(instruction, effects[instruction->mnemonic].writes);
}

bool instruction_reads_operand(const struct cpu_instruction *instruction)
{
    return instruction->form != FORM_NONE && (effects[instruction->mnemonic].reads & M);
}

bool instruction_writes_operand(const struct cpu_instruction *instruction)
{
    return instruction->form != FORM_NONE && (effects[instruction->mnemonic].writes & M);
}

enum address_mode form_mode(enum operand_form form)
{
    static const enum address_mode modes[] = {
        [FORM_NONE] = MODE_IMPLIED,  [FORM_LOW] = MODE_IMMEDIATE,      [FORM_HIGH] = MODE_IMMEDIATE,
        [FORM_CELL] = MODE_ABSOLUTE, [FORM_MEMORY] = MODE_ABSOLUTE,    [FORM_X] = MODE_ABSOLUTE_X,
        [FORM_Y] = MODE_ABSOLUTE_Y,  [FORM_POINTER] = MODE_INDIRECT_Y,
    };
    return modes[form];
}

bool instruction_exists(enum mnemonic mnemonic, enum operand_form form)
{
    return opcode_encode(mnemonic, form_mode(form)) >= 0;
}

const struct register_set *register_set(unsigned cell)
{
    static const struct register_set sets[] = {
        [CELL_A] = { LDA, STA, CMP, NOP, NOP, NOP, NOP },
        [CELL_X] = { LDX, STX, CPX, TAX, TXA, INX, DEX },
        [CELL_Y] = { LDY, STY, CPY, TAY, TYA, INY, DEY },
    };
    return &sets[cell];
}

unsigned instruction_loaded(const struct cpu_instruction *instruction)
{
    for (unsigned cell = CELL_A; cell <= CELL_Y; cell++) {
        if (instruction->mnemonic == register_set(cell)->load)
            return cell;
    }
    return 0;
}

void instructions_compact(struct instruction_list *code)
{
    size_t kept = 0;
    for (size_t i = 0; i < code->count; i++) {
        if (code->items[i].mnemonic != NOP)
            code->items[kept++] = code->items[i];
    }
    code->count = kept;
}
