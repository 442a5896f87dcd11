/* Blocks of instructions, as lines with labels and jumps. */
#include "actionc/opt/machine/passes.h"

struct writer {
    struct plan *plan;
    const struct unit *unit;
    const struct graph *machine;
    const struct ref *homes;
    struct code *code;
    struct ref *labels;  /* for each block */
    struct ref *detours; /* for each block: where it jumps, if it shares its last instructions */
    struct span span;
};

static void add(struct writer *writer, struct line line)
{
    VEC_PUSH(&writer->code->lines, line);
}

static void add_branch(struct writer *writer, enum mnemonic mnemonic, struct ref target,
                       bool always)
{
    add(writer, (struct line){ .mnemonic = mnemonic,
                               .mode = mnemonic == JMP ? MODE_ABSOLUTE : MODE_RELATIVE,
                               .ref = target,
                               .always = always });
}

static void note_source(struct writer *writer, const struct step *step)
{
    if (step == NULL || step->span.source == NULL ||
        (step->span.source == writer->span.source && step->span.start == writer->span.start))
        return;
    writer->span = step->span;
    add(writer, (struct line){ LINE_SOURCE, .span = step->span });
}

static void add_delay(struct writer *writer, const struct step *step)
{
    struct statement alone = *step->statement;
    alone.next = NULL;
    struct routine routine = { .span = step->span, .addressed = true, .body = &alone };
    code_generate(writer->plan->arena, writer->plan->report, &routine, writer->code);
    writer->span = NO_SPAN;
}

static void add_instruction(struct writer *writer, const struct instruction *instruction)
{
    if (instruction->label != NULL)
        add(writer, (struct line){ LINE_LABEL, .ref = { instruction->label, 0 } });
    if (instruction->mnemonic == JSR && instruction->step->kind == STEP_DELAY) {
        add_delay(writer, instruction->step);
        return;
    }
    note_source(writer, instruction->step);
    struct ref past = { 0 };
    if (instruction->is_guarded) {
        past = ref_new_label(writer->plan->arena, NULL);
        add_branch(writer, instruction->guard, past, false);
    }
    add(writer, (struct line){ .mnemonic = instruction->mnemonic,
                               .mode = form_mode(instruction->form),
                               .ref = instruction->cell != 0 ? writer->homes[instruction->cell]
                                                             : instruction->ref,
                               .high = instruction->form == FORM_HIGH,
                               .keeps_mode = instruction->form >= FORM_X,
                               .span = writer->span });
    if (instruction->is_guarded)
        add(writer, (struct line){ LINE_LABEL, .ref = past });
}

static bool only_returns(const struct basic_block *block)
{
    return block->code.count == 1 && block->code.items[0].mnemonic == RTS;
}

static bool starts_at(const struct graph *machine, size_t block, struct ref label)
{
    return block < machine->blocks.count && machine->blocks.items[block]->code.count > 0 &&
           machine->blocks.items[block]->code.items[0].label == label.label;
}

static void add_jump(struct writer *writer, const struct basic_block *from,
                     const struct basic_block *to, enum mnemonic sure)
{
    struct ref detour = writer->detours[from->index];
    if (detour.label != NULL) {
        if (!starts_at(writer->machine, from->index + 1, detour))
            add_branch(writer, JMP, detour, false);
    } else if (to->index != from->index + 1 && only_returns(to))
        add_instruction(writer, &to->code.items[0]);
    else if (to->index != from->index + 1)
        add_branch(writer, sure, writer->labels[to->index], true);
}

/* A plain callee may be an address in the cartridge, which the linker checks only after a JSR. */
static bool ends_in_call(const struct instructions *code)
{
    if (code->count < 2 || code->items[code->count - 1].mnemonic != RTS ||
        code->items[code->count - 1].label != NULL)
        return false;
    const struct instruction *call = &code->items[code->count - 2];
    return call->mnemonic == JSR && call->step->kind != STEP_DELAY &&
           (call->step->unit == NULL ? call->step->kind == STEP_BINARY
                                     : !call->step->unit->is_plain);
}

static void add_block(struct writer *writer, const struct basic_block *block)
{
    const struct instructions *code = &block->code;
    bool has_branch = block->taken != NULL, jumps_out = ends_in_call(code);
    add(writer, (struct line){ LINE_LABEL, .ref = writer->labels[block->index] });
    for (size_t i = 0; i + (has_branch || jumps_out) < code->count; i++)
        add_instruction(writer, &code->items[i]);
    if (jumps_out)
        writer->code->lines.items[writer->code->lines.count - 1].mnemonic = JMP;
    if (!has_branch) {
        if (block->next != NULL)
            add_jump(writer, block, block->next, block->sure);
        return;
    }
    const struct instruction *branch = &code->items[code->count - 1];
    bool turned = block->taken->index == block->index + 1 ||
                  (block->next->index <= block->index && block->taken->index > block->index);
    enum mnemonic mnemonic = turned ? branch_opposite(branch->mnemonic) : branch->mnemonic;
    note_source(writer, branch->step);
    add_branch(writer, mnemonic, writer->labels[(turned ? block->next : block->taken)->index],
               false);
    add_jump(writer, block, turned ? block->taken : block->next, branch_opposite(mnemonic));
}

/* A call is never shared, so that an error in it is reported at its own row. */
static bool is_same(const struct instruction *a, const struct instruction *b)
{
    return a->mnemonic == b->mnemonic && a->form == b->form && a->cell == b->cell &&
           ref_equal(a->ref, b->ref) && !a->is_guarded && !b->is_guarded && a->mnemonic != JSR;
}

/* A block that must jump anyway can jump into the like end of the block that need not. */
static void share_end(struct writer *writer, struct basic_block *block)
{
    const struct basic_block *to = block->next;
    if (to == NULL || block->taken != NULL || to->index == 0 || to->index == block->index + 1)
        return;
    struct basic_block *other = writer->machine->blocks.items[to->index - 1];
    size_t at = other->code.count;
    if (other->next != to || other->taken != NULL)
        return;
    while (at > 0 && block->code.count > 0 &&
           is_same(&block->code.items[block->code.count - 1], &other->code.items[at - 1])) {
        block->code.count--;
        at--;
    }
    if (at == other->code.count)
        return;
    if (other->code.items[at].label == NULL)
        other->code.items[at].label = ref_new_label(writer->plan->arena, NULL).label;
    writer->detours[block->index].label = other->code.items[at].label;
}

void emit_routine(struct plan *plan, const struct unit *unit, const struct graph *machine,
                  const struct ref *homes, struct code *code)
{
    size_t count = machine->blocks.count;
    struct writer writer = { plan,
                             unit,
                             machine,
                             homes,
                             code,
                             memory_alloc(count * sizeof(struct ref)),
                             memory_alloc(count * sizeof(struct ref)),
                             unit->routine->span };
    for (size_t i = 0; i < count; i++) {
        writer.labels[i] = i == 0 ? unit->routine->entry : ref_new_label(plan->arena, NULL);
        share_end(&writer, machine->blocks.items[i]);
    }
    for (size_t i = 0; i < count; i++)
        add_block(&writer, machine->blocks.items[i]);
    free(writer.labels);
    free(writer.detours);
}
