/*
 * Gives each temporary a place in page zero, by a linear scan: it takes the first free word when it
 * is assigned, and frees it at its last use. Words are taken from $AE downwards, as on the
 * cartridge, because interrupt handlers and code blocks count on the rest being left alone.
 *
 *     x=(a+b)-(c+d)      $AE = a + b    $AC = c + d    x = $AE - $AC
 */
#include "actionc/back/back.h"

/* The last three serve only expressions that are too complex for the cartridge. */
static const uint8_t pool[] = { 0xAE, 0xAC, 0xAA, 0xA8, 0xA6, 0xA4, 0xA2, 0xC6, 0xC4, 0xC2 };

#define OPERAND_LIMIT (3 + PARAMETER_LIMIT)

struct temp_allocator {
    const struct ir_routine *ir;
    struct temp_places allocation;
    size_t *last_use; /* for each temporary */
    cell_set busy;
    VEC(cell_set) outer; /* `busy` round each call that has begun */
};

static cell_set cells(unsigned address, unsigned width)
{
    return (cell_set)(width == 2 ? 3 : 1) << (address - CELL_SET_BASE);
}

static size_t operands_of(const struct ir *ir, const struct operand **operands)
{
    size_t count = 0;
    operands[count++] = &ir->result;
    operands[count++] = &ir->left;
    operands[count++] = &ir->right;
    for (unsigned i = 0; i < ir->argument_count; i++)
        operands[count++] = &ir->arguments[i];
    return count;
}

/* The temporary that the operand is or is reached by; or NULL. */
static const struct operand *temp_in(const struct operand *operand)
{
    if (operand->via != NULL)
        operand = operand->via;
    return operand->kind == OPERAND_TEMP ? operand : NULL;
}

static void find_last_uses(struct temp_allocator *allocator)
{
    for (size_t at = 0; at < allocator->ir->code.count; at++) {
        const struct operand *operands[OPERAND_LIMIT];
        size_t count = operands_of(&allocator->ir->code.items[at], operands);
        for (size_t i = 0; i < count; i++) {
            const struct operand *temp = temp_in(operands[i]);
            if (temp != NULL)
                allocator->last_use[temp->temp] = at;
        }
    }
}

/* The cells of the temporaries that end at this instruction. */
static cell_set ending_at(const struct temp_allocator *allocator, size_t at, bool with_pointers)
{
    const struct operand *operands[OPERAND_LIMIT];
    size_t count = operands_of(&allocator->ir->code.items[at], operands);
    cell_set ending = 0;
    for (size_t i = 0; i < count; i++) {
        const struct operand *temp = temp_in(operands[i]);
        if (temp == NULL || allocator->last_use[temp->temp] != at ||
            allocator->allocation.addresses[temp->temp] == 0)
            continue;
        if (with_pointers || operands[i]->kind != OPERAND_INDIRECT)
            ending |= cells(allocator->allocation.addresses[temp->temp], temp->width);
    }
    return ending;
}

/* The homes of the arguments that are stored while a temporary is alive. */
static cell_set homes_during(const struct temp_allocator *allocator, size_t at, unsigned temp)
{
    const struct ir *code = allocator->ir->code.items;
    size_t last = allocator->last_use[temp];
    cell_set homes = 0;
    for (size_t i = at + 1; i <= last; i++) {
        struct operand result = code[i].result;
        unsigned home =
            result.kind == OPERAND_TEMP ? allocator->ir->temps.items[result.temp].home : 0;
        bool in_place = i == last && home == RESULT && code[at].kind == IR_CALL;
        if (home != 0 && !in_place)
            homes |= cells(home, result.width);
    }
    return homes;
}

/* 0 if there is no room. */
static unsigned choose(const struct temp_allocator *allocator, size_t at, struct operand temp)
{
    unsigned home = allocator->ir->temps.items[temp.temp].home;
    if (home != 0)
        return home;
    cell_set taken = allocator->busy | homes_during(allocator, at, temp.temp);
    if (allocator->ir->code.items[at].kind == IR_CALL && (taken & cells(RESULT, 2)) == 0)
        return RESULT;
    for (size_t i = 0; i < COUNT_OF(pool); i++) {
        if ((taken & cells(pool[i], 2)) == 0)
            return pool[i];
    }
    return 0;
}

static bool allocate_at(struct temp_allocator *allocator, size_t at)
{
    const struct ir *ir = &allocator->ir->code.items[at];
    cell_set pointers = 0;
    if (ir->kind == IR_BEGIN_CALL) {
        allocator->allocation.saved[at] = allocator->busy;
        VEC_PUSH(&allocator->outer, allocator->busy);
        allocator->busy = 0;
    } else if (ir->kind == IR_CALL && allocator->outer.count > 0) {
        allocator->busy = allocator->outer.items[--allocator->outer.count];
        allocator->allocation.saved[at] = allocator->busy;
    } else {
        /* A result may replace its operands, but not a pointer with a byte still to be read. */
        allocator->busy &= ~ending_at(allocator, at, ir->result.width == 1);
        pointers = allocator->busy & ending_at(allocator, at, true);
    }
    unsigned address = pool[0];
    if (ir->result.kind == OPERAND_TEMP && allocator->allocation.addresses[ir->result.temp] == 0) {
        address = choose(allocator, at, ir->result);
        allocator->allocation.addresses[ir->result.temp] = address != 0 ? address : pool[0];
        allocator->busy |=
            cells(allocator->allocation.addresses[ir->result.temp], ir->result.width);
    }
    allocator->busy &= ~pointers;
    if (ir->result.kind == OPERAND_TEMP && allocator->last_use[ir->result.temp] == at)
        allocator->busy &= ~ending_at(allocator, at, true);
    return address != 0;
}

struct temp_places temps_allocate(struct arena *arena, struct reporter *report,
                                  const struct ir_routine *ir)
{
    struct temp_allocator allocator = {
        .ir = ir,
        .allocation = { arena_alloc(arena, ir->temps.count),
                        arena_alloc(arena, ir->code.count * sizeof(cell_set)) },
        .last_use = memory_alloc((ir->temps.count + 1) * sizeof(size_t)),
    };
    find_last_uses(&allocator);
    struct span statement = NO_SPAN;
    for (size_t at = 0; at < ir->code.count; at++) {
        if (ir->code.items[at].kind == IR_SOURCE)
            statement = ir->code.items[at].span;
        if (!allocate_at(&allocator, at) && statement.source != NULL) {
            reporter_error(report, ERR_EXPRESSION, statement,
                           "this needs more than %zu partial results at once; split it",
                           COUNT_OF(pool));
            statement = NO_SPAN;
        }
    }
    free(allocator.last_use);
    VEC_FREE(&allocator.outer);
    return allocator.allocation;
}
