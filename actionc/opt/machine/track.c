/* A rewrite here must leave true all that was known before it, but for flags that are dead. */
#include "actionc/opt/machine/contents.h"
#include "actionc/opt/machine/passes.h"

struct tracker {
    struct graph *machine;
    struct contents *entries;
    bool *is_stale;
    struct live live;
};

static void follow(struct tracker *tracker, struct contents contents, struct basic_block *to)
{
    live_at_start(&tracker->live, to);
    contents_keep_live(&contents, tracker->machine, &tracker->live);
    tracker->is_stale[to->index] |= contents_meet(&tracker->entries[to->index], &contents);
}

static void run_block(void *context, struct basic_block *block)
{
    struct tracker *tracker = context;
    struct contents contents = tracker->entries[block->index];
    for (size_t i = 0; i < block->code.count; i++)
        contents_run(&contents, tracker->machine, &block->code.items[i]);
    if (block->taken != NULL) {
        enum mnemonic branch = block->code.items[block->code.count - 1].mnemonic;
        struct contents taken = contents;
        contents_assume(&taken, branch);
        contents_assume(&contents, branch_opposite(branch));
        follow(tracker, taken, block->taken);
    }
    if (block->next != NULL)
        follow(tracker, contents, block->next);
}

static bool holds(struct contents *contents, unsigned cell, struct content content)
{
    return content_equal(contents_of(contents, cell), content);
}

/* A number, or else the cell that has had the value longest, so that copies fall out of use. */
static void use_original(struct contents *contents, const struct graph *machine,
                         struct instruction *instruction)
{
    struct content content = contents_of(contents, instruction->cell);
    if (content.name == 0) {
        instruction->form = FORM_LOW;
        instruction->ref = (struct ref){ NULL, content.offset };
        instruction->cell = 0;
        return;
    }
    for (unsigned i = 0; machine->regs.items[instruction->cell / 2].storage == NULL; i++) {
        const struct holding *holding = &contents->holdings[i];
        if (holding->cell >= CELL_FIRST_IN_MEMORY && content_equal(holding->content, content)) {
            instruction->cell = holding->cell;
            return;
        }
    }
}

static void shorten_load(struct contents *contents, struct instruction *instruction, unsigned cell,
                         struct content content)
{
    const struct register_set *set = register_set(cell);
    if (cell == CELL_A && holds(contents, CELL_X, content))
        instruction_become(instruction, TXA);
    else if (cell == CELL_A && holds(contents, CELL_Y, content))
        instruction_become(instruction, TYA);
    else if (cell != CELL_A && holds(contents, cell, content_plus(content, UINT8_MAX)))
        instruction_become(instruction, set->up);
    else if (cell != CELL_A && holds(contents, cell, content_plus(content, 1)))
        instruction_become(instruction, set->down);
    else if (cell != CELL_A && holds(contents, CELL_A, content))
        instruction_become(instruction, set->from_a);
}

static bool may_be_idle(const struct instruction *instruction)
{
    enum mnemonic mnemonic = instruction->mnemonic;
    if (instruction->form == FORM_NONE)
        return mnemonic == CLC || mnemonic == SEC || (mnemonic >= TAX && mnemonic <= TYA);
    return instruction->form <= FORM_CELL && mnemonic != SBC && mnemonic != AND &&
           !(instruction_reads_operand(instruction) && instruction_writes_operand(instruction));
}

/* Whether all that it writes, and that is live, would be as it was. */
static bool changes_nothing(const struct contents *before, const struct graph *machine,
                            const struct instruction *instruction, unsigned live)
{
    if (!may_be_idle(instruction))
        return false;
    struct contents old = *before;
    contents_operand(&old, instruction);
    for (unsigned cell = CELL_A; cell < CELL_FIRST_IN_MEMORY; cell++)
        contents_of(&old, cell);
    struct contents new = old;
    old.names += CONTENTS_LIMIT; /* so that the two never give out the same name */
    contents_run(&new, machine, instruction);
    unsigned matters = live | CPU_BIT(CELL_A) | CPU_BIT(CELL_X) | CPU_BIT(CELL_Y);
    if (instruction->mnemonic == CLC || instruction->mnemonic == SEC)
        matters |= CPU_BIT(CELL_CARRY);
    for (unsigned cell = CELL_A; cell < CELL_FIRST_IN_MEMORY; cell++) {
        if ((instruction_writes(instruction) & matters & CPU_BIT(cell)) &&
            !holds(&new, cell, contents_of(&old, cell)))
            return false;
    }
    return !instruction_writes_operand(instruction) ||
           holds(&new, instruction->cell, contents_of(&old, instruction->cell));
}

static void improve(struct contents *contents, const struct graph *machine,
                    struct instruction *instruction, unsigned live)
{
    if (changes_nothing(contents, machine, instruction, live)) {
        instruction_become(instruction, NOP);
        return;
    }
    if (instruction->form == FORM_CELL && !instruction_writes_operand(instruction))
        use_original(contents, machine, instruction);
    if ((instruction->mnemonic == ORA || instruction->mnemonic == EOR) &&
        holds(contents, CELL_A, (struct content){ 0 }))
        instruction->mnemonic = LDA;
    unsigned loaded = instruction_loaded(instruction);
    if (loaded != 0 && instruction->form <= FORM_CELL)
        shorten_load(contents, instruction, loaded, contents_operand(contents, instruction));
}

static void settle_branch(struct contents *contents, struct basic_block *block)
{
    struct instruction *branch = &block->code.items[block->code.count - 1];
    bool is_taken = contents_decide(contents, branch->mnemonic);
    if (is_taken || contents_decide(contents, branch_opposite(branch->mnemonic)))
        block->next = block->taken = is_taken ? block->taken : block->next;
}

static void rewrite_block(struct tracker *tracker, struct basic_block *block)
{
    struct instructions *code = &block->code;
    uint8_t *live_after = memory_alloc(code->count + 1);
    unsigned live = 0;
    live_at_end(&tracker->live, block);
    for (unsigned cell = CELL_A; cell < CELL_FIRST_IN_MEMORY; cell++)
        live |= live_has(&tracker->live, cell) ? CPU_BIT(cell) : 0;
    for (size_t i = code->count; i-- > 0;) {
        live_after[i] = (uint8_t)live;
        live = (live & ~instruction_writes(&code->items[i])) | instruction_reads(&code->items[i]);
    }
    struct contents contents = tracker->entries[block->index];
    for (size_t i = 0; i < code->count; i++) {
        improve(&contents, tracker->machine, &code->items[i], live_after[i]);
        contents_run(&contents, tracker->machine, &code->items[i]);
    }
    if (block->taken != NULL)
        settle_branch(&contents, block);
    instructions_compact(code);
    free(live_after);
}

static void find_sure_branch(const struct tracker *tracker, struct basic_block *block)
{
    static const enum mnemonic branches[] = { BCC, BCS, BEQ, BNE };
    struct contents contents = tracker->entries[block->index];
    for (size_t i = 0; i < block->code.count; i++)
        contents_run(&contents, tracker->machine, &block->code.items[i]);
    block->sure = JMP;
    for (size_t i = 0; i < COUNT_OF(branches); i++) {
        if (contents_decide(&contents, branches[i]))
            block->sure = branches[i];
    }
}

void track_values(struct graph *machine, bool rewrite)
{
    size_t count = machine->blocks.count;
    struct tracker tracker = { machine, memory_alloc(count * sizeof(struct contents)),
                               .is_stale = memory_alloc(count) };
    liveness_open(&tracker.live, machine);
    tracker.is_stale[0] = tracker.entries[0].is_reached = true;
    graph_settle(machine, tracker.is_stale, run_block, &tracker);
    for (size_t i = 0; i < count; i++) {
        if (rewrite)
            rewrite_block(&tracker, machine->blocks.items[i]);
        else
            find_sure_branch(&tracker, machine->blocks.items[i]);
    }
    live_close(&tracker.live);
    free(tracker.entries);
    free(tracker.is_stale);
    if (rewrite)
        graph_tidy(machine);
}
