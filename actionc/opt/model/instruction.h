/* 6502 instructions whose variables are still cells, with no addresses. */
#ifndef ACTIONC_OPT_MODEL_INSTRUCTION_H
#define ACTIONC_OPT_MODEL_INSTRUCTION_H

#include "actionc/back/opcodes.h"
#include "actionc/opt/model/step.h"

/* The CPU's own cells. No instruction that is used here reads V. */
enum {
    CELL_A = 1,
    CELL_X,
    CELL_Y,
    CELL_CARRY,
    CELL_FLAGS, /* N and Z */
    CELL_FIRST_IN_MEMORY,
};

#define CPU_BIT(cell) (1U << (cell))
#define CPU_ALL (CPU_BIT(CELL_FIRST_IN_MEMORY) - CPU_BIT(CELL_A))

enum form {
    FORM_NONE,
    FORM_LOW, /* immediate: a byte of `ref` */
    FORM_HIGH,
    FORM_CELL,
    FORM_MEMORY, /* at `ref` */
    FORM_X,
    FORM_Y,
    FORM_POINTER, /* (`cell`),Y */
};

/* A branch closes its block. A NOP is one that has been struck out. */
struct instruction {
    enum mnemonic mnemonic;
    enum form form;
    unsigned cell;
    struct ref ref;
    bool is_guarded; /* the branch `guard` skips it */
    enum mnemonic guard;
    unsigned passes;         /* the CPU's cells that a JSR or an RTS hands over */
    const struct step *step; /* that it comes from; may be NULL */
    struct label *label;     /* if a jump comes here in mid-block */
};

struct instructions {
    struct instruction *items;
    size_t count, capacity;
};

/* Sets of the CPU's cells. */
unsigned instruction_reads(const struct instruction *instruction);
unsigned instruction_writes(const struct instruction *instruction);

bool instruction_reads_operand(const struct instruction *instruction);
bool instruction_writes_operand(const struct instruction *instruction);
bool instruction_exists(enum mnemonic mnemonic, enum form form);
enum mode form_mode(enum form form);

static inline bool instruction_is_number(const struct instruction *instruction, unsigned number)
{
    return instruction->form == FORM_LOW &&
           ref_equal(instruction->ref, (struct ref){ NULL, number });
}

/* One with no operand, from the same step. */
static inline void instruction_become(struct instruction *instruction, enum mnemonic mnemonic)
{
    *instruction = (struct instruction){ .mnemonic = mnemonic, .step = instruction->step };
}

/* The instructions for one of A, X and Y. A has none to count with. */
struct register_set {
    enum mnemonic load, store, compare, from_a, to_a, up, down;
};

const struct register_set *register_set(unsigned cell);

/* The register that an instruction loads from its operand; or 0. */
unsigned instruction_loaded(const struct instruction *instruction);

/* Closes up the NOPs. */
void instructions_compact(struct instructions *code);

#endif
