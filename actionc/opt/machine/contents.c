#include "actionc/opt/machine/contents.h"

#include <string.h>

#include "actionc/opt/model/plan.h"

static const struct holding *find(const struct contents *contents, unsigned cell)
{
    for (unsigned i = 0; i < contents->count; i++) {
        if (contents->holdings[i].cell == cell)
            return &contents->holdings[i];
    }
    return NULL;
}

static void forget_at(struct contents *contents, size_t at)
{
    contents->count--;
    memmove(&contents->holdings[at], &contents->holdings[at + 1],
            (contents->count - at) * sizeof *contents->holdings);
}

static void forget(struct contents *contents, unsigned cell)
{
    const struct holding *holding = find(contents, cell);
    if (holding != NULL)
        forget_at(contents, (size_t)(holding - contents->holdings));
}

static void set(struct contents *contents, unsigned cell, struct content content)
{
    const struct holding *holding = find(contents, cell);
    if (holding != NULL && content_equal(holding->content, content))
        return;
    if (holding != NULL && cell < CELL_FIRST_IN_MEMORY) {
        contents->holdings[holding - contents->holdings].content = content;
        return;
    }
    if (holding != NULL)
        forget_at(contents, (size_t)(holding - contents->holdings));
    for (unsigned i = 0; contents->count == CONTENTS_LIMIT; i++) {
        if (contents->holdings[i].cell >= CELL_FIRST_IN_MEMORY)
            forget_at(contents, i);
    }
    contents->holdings[contents->count++] = (struct holding){ cell, content };
}

static struct content unknown(struct contents *contents)
{
    return (struct content){ ++contents->names, 0 };
}

struct content contents_of(struct contents *contents, unsigned cell)
{
    const struct holding *holding = find(contents, cell);
    if (holding != NULL)
        return holding->content;
    struct content content = unknown(contents);
    set(contents, cell, content);
    return content;
}

struct content contents_operand(struct contents *contents, const struct instruction *instruction)
{
    if (instruction->form == FORM_LOW && instruction->ref.label == NULL)
        return (struct content){ 0, (uint8_t)instruction->ref.offset };
    return instruction->form == FORM_CELL ? contents_of(contents, instruction->cell)
                                          : unknown(contents);
}

static void forget_shared(struct contents *contents, const struct graph *machine)
{
    for (unsigned i = contents->count; i-- > 0;) {
        const struct storage *storage = machine->regs.items[contents->holdings[i].cell / 2].storage;
        if (storage != NULL && storage->sharing != SHARING_NONE)
            forget_at(contents, i);
    }
}

static unsigned only_register(unsigned set)
{
    for (unsigned cell = CELL_A; cell <= CELL_Y; cell++) {
        if (set & CPU_BIT(cell))
            return cell;
    }
    return 0;
}

/* What goes to its register or its operand; and for a comparison, to the flags. */
static struct content outcome(struct contents *contents, const struct instruction *instruction)
{
    enum mnemonic mnemonic = instruction->mnemonic;
    struct content operand = contents_operand(contents, instruction);
    unsigned source = only_register(
        instruction_reads(&(struct instruction){ .mnemonic = mnemonic, .form = FORM_LOW }));
    struct content held = source != 0 ? contents_of(contents, source) : operand;
    const struct holding *carry = find(contents, CELL_CARRY);
    bool is_fixed = operand.name == 0 && carry != NULL && carry->content.name == 0;
    switch (instruction->is_guarded ? NOP : mnemonic) {
    case LDA:
    case LDX:
    case LDY:
    case STA:
    case STX:
    case STY:
    case TAX:
    case TAY:
    case TXA:
    case TYA:
        return held;
    case INC:
    case INX:
    case INY:
        return content_plus(held, 1);
    case DEC:
    case DEX:
    case DEY:
        return content_plus(held, UINT8_MAX);
    case CMP:
    case CPX:
    case CPY:
        return operand.name == 0 ? content_plus(held, 0U - operand.offset) : unknown(contents);
    case ADC:
        return is_fixed ? content_plus(held, operand.offset + carry->content.offset)
                        : unknown(contents);
    case ORA:
    case EOR:
        return content_equal(operand, (struct content){ 0 }) ? held
               : content_equal(held, (struct content){ 0 })  ? operand
                                                             : unknown(contents);
    default:
        return unknown(contents);
    }
}

void contents_run(struct contents *contents, const struct graph *machine,
                  const struct instruction *instruction)
{
    unsigned writes = instruction_writes(instruction);
    if (instruction->mnemonic == JSR) {
        for (unsigned cell = CELL_A; cell < CELL_FIRST_IN_MEMORY; cell++)
            forget(contents, cell);
        /* The arithmetic routines leave all cells alone. */
        if (instruction->step->kind != STEP_BINARY)
            contents->count = 0;
        return;
    }
    struct content content = outcome(contents, instruction);
    if (only_register(writes) != 0)
        set(contents, only_register(writes), content);
    if (writes & CPU_BIT(CELL_FLAGS))
        set(contents, CELL_FLAGS, content);
    if (instruction->mnemonic == CLC || instruction->mnemonic == SEC)
        set(contents, CELL_CARRY, (struct content){ 0, instruction->mnemonic == SEC });
    else if (writes & CPU_BIT(CELL_CARRY))
        forget(contents, CELL_CARRY);
    if (!instruction_writes_operand(instruction))
        return;
    if (instruction->form == FORM_CELL)
        set(contents, instruction->cell, content);
    else if (instruction->form == FORM_POINTER || instruction->ref.label != NULL)
        forget_shared(contents, machine);
}

void contents_assume(struct contents *contents, enum mnemonic branch)
{
    if (branch == BCC || branch == BCS)
        set(contents, CELL_CARRY, (struct content){ 0, branch == BCS });
    struct content zero = contents_of(contents, CELL_FLAGS);
    for (unsigned i = 0; branch == BEQ && zero.name != 0 && i < contents->count; i++) {
        struct content *content = &contents->holdings[i].content;
        if (content->name == zero.name)
            *content = (struct content){ 0, (uint8_t)(content->offset - zero.offset) };
    }
}

bool contents_decide(struct contents *contents, enum mnemonic branch)
{
    struct content content =
        contents_of(contents, branch == BCC || branch == BCS ? CELL_CARRY : CELL_FLAGS);
    if (content.name != 0)
        return false;
    if (branch == BMI || branch == BPL)
        return (content.offset > INT8_MAX) == (branch == BMI);
    return (content.offset == 0) == (branch == BEQ || branch == BCC);
}

void contents_keep_live(struct contents *contents, const struct graph *machine,
                        const struct live *live)
{
    for (unsigned i = contents->count; i-- > 0;) {
        unsigned cell = contents->holdings[i].cell;
        if (cell >= CELL_FLAGS && machine->regs.items[cell / 2].storage == NULL &&
            !live_has(live, cell))
            forget_at(contents, i);
    }
}

/* One for each number, and for each cell that is tied to an earlier one. */
static unsigned count_facts(const struct contents *contents)
{
    unsigned facts = 0;
    for (unsigned i = 0; i < contents->count; i++) {
        unsigned name = contents->holdings[i].content.name;
        unsigned first = 0;
        while (contents->holdings[first].content.name != name)
            first++;
        facts += name == 0 || first < i;
    }
    return facts;
}

/* Two cells stay tied if they are as far apart on one way in as on the other. */
bool contents_meet(struct contents *into, const struct contents *other)
{
    if (!into->is_reached) {
        *into = *other;
        return true;
    }
    struct {
        unsigned ours, theirs;
        uint8_t gap;
    } pairs[CONTENTS_LIMIT + 1] = { { 0 } };
    unsigned pair_count = 1, kept = 0, facts = count_facts(into);
    for (unsigned i = 0; i < into->count; i++) {
        struct holding holding = into->holdings[i];
        const struct holding *theirs = find(other, holding.cell);
        if (theirs == NULL)
            continue;
        uint8_t gap = (uint8_t)(holding.content.offset - theirs->content.offset);
        unsigned name = 0;
        while (name < pair_count &&
               (pairs[name].ours != holding.content.name ||
                pairs[name].theirs != theirs->content.name || pairs[name].gap != gap))
            name++;
        pair_count += name == pair_count;
        pairs[name].ours = holding.content.name;
        pairs[name].theirs = theirs->content.name;
        pairs[name].gap = gap;
        holding.content.name = name;
        into->holdings[kept++] = holding;
    }
    into->count = kept;
    into->names = pair_count;
    return count_facts(into) != facts;
}
