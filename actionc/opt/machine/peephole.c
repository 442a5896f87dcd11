#include "actionc/opt/machine/peephole.h"

#define PARKING_REACH 16

static struct instruction *before(const struct window *window, struct instruction *instruction)
{
    while (instruction != NULL && instruction > window->first) {
        if ((--instruction)->mnemonic != NOP)
            return instruction;
    }
    return NULL;
}

static bool is(const struct instruction *instruction, enum mnemonic mnemonic)
{
    return instruction != NULL && instruction->mnemonic == mnemonic && !instruction->is_guarded;
}

static bool is_on(const struct instruction *instruction, unsigned cell)
{
    return instruction != NULL && instruction->form == FORM_CELL && instruction->cell == cell;
}

static bool is_dead(const struct window *window, unsigned cell)
{
    return !live_has(window->live, cell);
}

/* A is only on the way between X or Y and an operand. */
static void bypass_a(const struct window *window, const struct register_set *set)
{
    struct instruction *last = window->last, *previous = before(window, last);
    if (!is_dead(window, CELL_A))
        return;
    if (is(last, set->from_a) && is(previous, LDA) &&
        instruction_exists(set->load, previous->form)) {
        *last = *previous;
        last->mnemonic = set->load;
    } else if (is(previous, set->to_a) && is(last, STA) && is_dead(window, CELL_FLAGS) &&
               instruction_exists(set->store, last->form)) {
        last->mnemonic = set->store;
    } else if (is(previous, set->to_a) && is(last, CMP) &&
               instruction_exists(set->compare, last->form)) {
        last->mnemonic = set->compare;
    } else {
        return;
    }
    instruction_become(previous, NOP);
}

/* CLC, ADC #1, TAX is TAX, INX. */
static void count_in_register(const struct window *window, const struct register_set *set)
{
    struct instruction *last = window->last, *sum = before(window, last);
    struct instruction *clear = before(window, sum);
    if (!is(last, set->from_a) || !is(sum, ADC) || !is(clear, CLC) || !is_dead(window, CELL_A) ||
        !is_dead(window, CELL_CARRY) ||
        !(instruction_is_number(sum, 1) || instruction_is_number(sum, UINT8_MAX)))
        return;
    instruction_become(last, instruction_is_number(sum, 1) ? set->up : set->down);
    instruction_become(sum, set->from_a);
    instruction_become(clear, NOP);
}

static void cancel_counts(const struct window *window, const struct register_set *set)
{
    struct instruction *last = window->last, *previous = before(window, last);
    if (is_dead(window, CELL_FLAGS) && ((is(last, set->up) && is(previous, set->down)) ||
                                        (is(last, set->down) && is(previous, set->up)))) {
        instruction_become(last, NOP);
        instruction_become(previous, NOP);
    }
}

/* LDX c, INX, STX c is INC c, if X is not wanted. */
static void count_in_cell(const struct window *window, unsigned cell)
{
    const struct register_set *set = register_set(cell);
    struct instruction *store = window->last, *count = before(window, store);
    struct instruction *load = before(window, count);
    if (!is(store, set->store) || store->form != FORM_CELL || !is(load, set->load) ||
        !is_on(load, store->cell) || !is_dead(window, cell) ||
        !(is(count, set->up) || is(count, set->down)))
        return;
    store->mnemonic = is(count, set->up) ? INC : DEC;
    instruction_become(count, NOP);
    instruction_become(load, NOP);
}

/* A load that is wanted only for flags which a change of the same cell has just set. */
static void reuse_flags(const struct window *window)
{
    struct instruction *load = window->last, *previous = before(window, load);
    unsigned cell = instruction_loaded(load);
    if (cell != 0 && load->form == FORM_CELL && is_dead(window, cell) &&
        is_on(previous, load->cell) && !previous->is_guarded &&
        instruction_reads_operand(previous) && instruction_writes_operand(previous))
        instruction_become(load, NOP);
}

static void test_top_bit(const struct window *window)
{
    struct instruction *branch = window->last, *mask = before(window, branch);
    if ((is(branch, BEQ) || is(branch, BNE)) && is(mask, AND) &&
        instruction_is_number(mask, 0x80) && is_dead(window, CELL_A) &&
        is_dead(window, CELL_FLAGS)) {
        branch->mnemonic = is(branch, BEQ) ? BPL : BMI;
        mask->mnemonic = ORA;
        mask->ref.offset = 0;
    }
}

/* STA t, LDA m, ADC t is ADC m; so for the other operators that commute. */
static void commute(const struct window *window)
{
    struct instruction *last = window->last, *load = before(window, last);
    if (!(is(last, ADC) || is(last, AND) || is(last, ORA) || is(last, EOR)) ||
        last->form != FORM_CELL)
        return;
    if (is(load, CLC))
        load = before(window, load);
    const struct instruction *store = before(window, load);
    if (!is(load, LDA) || !is(store, STA) || !is_on(store, last->cell))
        return;
    enum mnemonic mnemonic = last->mnemonic;
    *last = *load;
    last->mnemonic = mnemonic;
    instruction_become(load, NOP);
}

void shorten_run(const struct window *window)
{
    for (unsigned cell = CELL_X; cell <= CELL_Y; cell++) {
        count_in_register(window, register_set(cell));
        bypass_a(window, register_set(cell));
        cancel_counts(window, register_set(cell));
        count_in_cell(window, cell);
    }
    reuse_flags(window);
    test_top_bit(window);
    commute(window);
}

static bool names_cell(const struct instruction *instruction, unsigned cell)
{
    return instruction->cell == cell ||
           (instruction->form == FORM_POINTER && instruction->cell + 1 == cell);
}

void park_in_register(const struct window *window)
{
    struct instruction *load = window->last;
    unsigned loaded = instruction_loaded(load);
    if (loaded == 0 || load->form != FORM_CELL || !is_dead(window, load->cell) ||
        window->machine->regs.items[load->cell / 2].storage != NULL)
        return;
    unsigned touched = 0, reads = 0;
    struct instruction *store = before(window, load);
    for (; store != NULL && load - store < PARKING_REACH && !names_cell(store, load->cell);
         store = before(window, store)) {
        touched |= instruction_writes(store) | instruction_reads(store);
        reads |= instruction_reads(store);
    }
    if (!is(store, STA) || !is_on(store, load->cell) || (reads & CPU_BIT(CELL_FLAGS)))
        return;
    for (unsigned cell = CELL_X; cell <= CELL_Y; cell++) {
        bool is_free = loaded == CELL_A ? is_dead(window, cell)
                                        : loaded == cell && is_dead(window, CELL_FLAGS);
        if (is_free && !(touched & CPU_BIT(cell))) {
            instruction_become(store, register_set(cell)->from_a);
            instruction_become(load, loaded == CELL_A ? register_set(cell)->to_a : NOP);
            return;
        }
    }
}
