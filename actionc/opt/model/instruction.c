#include "actionc/opt/model/instruction.h"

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

static unsigned in_cpu(const struct instruction *instruction, unsigned set)
{
    return (set & ~(unsigned)M) | ((set & M) && instruction->form == FORM_NONE ? A : 0);
}

unsigned instruction_reads(const struct instruction *instruction)
{
    unsigned set = in_cpu(instruction, effects[instruction->mnemonic].reads) | instruction->passes;
    if (instruction->is_guarded)
        set |= effects[instruction->guard].reads;
    if (instruction->form == FORM_X)
        set |= X;
    return instruction->form == FORM_Y || instruction->form == FORM_POINTER ? set | Y : set;
}

unsigned instruction_writes(const struct instruction *instruction)
{
    return in_cpu(instruction, effects[instruction->mnemonic].writes);
}

bool instruction_reads_operand(const struct instruction *instruction)
{
    return instruction->form != FORM_NONE && (effects[instruction->mnemonic].reads & M);
}

bool instruction_writes_operand(const struct instruction *instruction)
{
    return instruction->form != FORM_NONE && (effects[instruction->mnemonic].writes & M);
}

enum mode form_mode(enum form form)
{
    static const enum mode modes[] = {
        [FORM_NONE] = MODE_IMPLIED,  [FORM_LOW] = MODE_IMMEDIATE,      [FORM_HIGH] = MODE_IMMEDIATE,
        [FORM_CELL] = MODE_ABSOLUTE, [FORM_MEMORY] = MODE_ABSOLUTE,    [FORM_X] = MODE_ABSOLUTE_X,
        [FORM_Y] = MODE_ABSOLUTE_Y,  [FORM_POINTER] = MODE_INDIRECT_Y,
    };
    return modes[form];
}

bool instruction_exists(enum mnemonic mnemonic, enum form form)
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

unsigned instruction_loaded(const struct instruction *instruction)
{
    for (unsigned cell = CELL_A; cell <= CELL_Y; cell++) {
        if (instruction->mnemonic == register_set(cell)->load)
            return cell;
    }
    return 0;
}

void instructions_compact(struct instructions *code)
{
    size_t kept = 0;
    for (size_t i = 0; i < code->count; i++) {
        if (code->items[i].mnemonic != NOP)
            code->items[kept++] = code->items[i];
    }
    code->count = kept;
}
