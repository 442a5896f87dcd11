#include "actionc/opt/machine/passes.h"
#include "actionc/opt/machine/peephole.h"

static bool is_tracked(const struct graph *machine, unsigned cell)
{
    return machine->regs.items[cell / 2].storage == NULL;
}

static bool may_read_hardware(const struct instruction *instruction)
{
    return instruction->form == FORM_POINTER ||
           (instruction->form >= FORM_MEMORY && instruction->ref.label == NULL &&
            !(instruction->form == FORM_MEMORY && is_plain_scratch(instruction->ref.offset)));
}

static bool is_dead(const struct graph *machine, const struct instruction *instruction,
                    const struct live *live)
{
    unsigned writes = instruction_writes(instruction);
    if (instruction->mnemonic == NOP)
        return true;
    if (instruction_writes_operand(instruction)) {
        if (instruction->form != FORM_CELL || !is_tracked(machine, instruction->cell) ||
            live_has(live, instruction->cell))
            return false;
    } else if (writes == 0 || instruction->mnemonic == JSR || may_read_hardware(instruction)) {
        return false;
    }
    for (unsigned cell = CELL_A; cell < CELL_FIRST_IN_MEMORY; cell++) {
        if ((writes & CPU_BIT(cell)) && live_has(live, cell))
            return false;
    }
    return true;
}

void instruction_back(const struct graph *machine, const struct instruction *instruction,
                      struct live *live)
{
    unsigned reads = instruction_reads(instruction), writes = instruction_writes(instruction);
    for (unsigned cell = CELL_A; cell < CELL_FIRST_IN_MEMORY; cell++) {
        if (reads & CPU_BIT(cell))
            live_add(live, cell);
        else if (writes & CPU_BIT(cell))
            live_remove(live, cell);
    }
    if (instruction->cell == 0 || !is_tracked(machine, instruction->cell))
        return;
    if (instruction->form == FORM_POINTER)
        live_add(live, instruction->cell + 1);
    if (instruction->form == FORM_POINTER || instruction_reads_operand(instruction))
        live_add(live, instruction->cell);
    else
        live_remove(live, instruction->cell);
}

static void walk_needed(const struct graph *machine, struct basic_block *block, struct live *live)
{
    for (size_t i = block->code.count; i-- > 0;) {
        if (!is_dead(machine, &block->code.items[i], live))
            instruction_back(machine, &block->code.items[i], live);
    }
}

static void walk_all(const struct graph *machine, struct basic_block *block, struct live *live)
{
    for (size_t i = block->code.count; i-- > 0;)
        instruction_back(machine, &block->code.items[i], live);
}

void find_live_cells(struct graph *machine)
{
    liveness_solve(machine, walk_all);
}

static void sweep(const struct graph *machine, struct basic_block *block, struct live *live,
                  void (*shorten)(const struct window *window))
{
    live_at_end(live, block);
    for (size_t i = block->code.count; i-- > 0;) {
        struct instruction *instruction = &block->code.items[i];
        if (shorten != NULL && !is_dead(machine, instruction, live))
            shorten(&(struct window){ machine, block->code.items, instruction, live });
        if (is_dead(machine, instruction, live))
            *instruction = (struct instruction){ .mnemonic = NOP };
        instruction_back(machine, instruction, live);
    }
    instructions_compact(&block->code);
}

void prune_instructions(struct graph *machine, bool park)
{
    struct live live;
    liveness_solve(machine, walk_needed);
    liveness_open(&live, machine);
    for (size_t i = 0; i < machine->blocks.count; i++) {
        sweep(machine, machine->blocks.items[i], &live, NULL);
        sweep(machine, machine->blocks.items[i], &live, shorten_run);
        if (park)
            sweep(machine, machine->blocks.items[i], &live, park_in_register);
    }
    live_close(&live);
    graph_tidy(machine);
    find_live_cells(machine);
}
