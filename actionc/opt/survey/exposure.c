/* Variables that a program can reach without naming them, by way of a neighbour. */
#include "actionc/opt/survey/survey.h"

/* A subscript that can go this far is taken to have no known bound. */
#define UNBOUNDED 254

static struct storage *neighbour(const struct plan *plan, const struct storage *storage, int step)
{
    size_t index = (size_t)storage->index + (size_t)step;
    struct storage *next = index < plan->storage.count ? plan->storage.items[index] : NULL;
    return next != NULL && next->first != NULL && next->run == storage->run ? next : NULL;
}

/* A list that no name has claimed goes with its neighbours. */
static bool is_in_group(const struct storage *storage, const struct routine *owner)
{
    return storage != NULL && (storage->owner == owner || storage->symbol == NULL);
}

/* Another routine's local matters only if it holds something while a pointer is being followed. */
static bool is_at_risk(const struct plan *plan, const struct storage *storage)
{
    return storage->owner == NULL || storage->is_carried ||
           plan_unit(plan, storage->owner)->follows_pointers;
}

/*
 * How far a pointer goes from here is not known, so what lies before and after stays, up to the
 * code on either side. But no working program walks over an array's own pointer to another
 * routine's data.
 */
static void expose_run(const struct plan *plan, struct storage *storage, enum sharing sharing)
{
    storage->keeps_room = true;
    for (int step = -1; step <= 1; step += 2) {
        struct storage *last = storage;
        bool is_barred = false;
        for (struct storage *next; (next = neighbour(plan, last, step)) != NULL; last = next) {
            bool is_shared =
                is_in_group(next, storage->owner) || (!is_barred && is_at_risk(plan, next));
            storage_share(next, is_shared ? sharing : SHARING_NONE);
            is_barred = is_barred || (storage_is_constant(next) && next->symbol->is_array &&
                                      next->symbol != storage->symbol);
        }
        last->overflows |= step > 0;
    }
}

/* `@first` is the way to walk over parameters or globals. */
static void expose_group(const struct plan *plan, struct storage *storage)
{
    storage_share(storage, SHARING_VOLATILE);
    expose_run(plan, storage, plan->has_handlers ? SHARING_VOLATILE : SHARING_MEMORY);
}

/* No program means to overwrite a counter that it sets before each use. One that runs a little
 * way into the next routine's variables must not hit code instead. */
static bool expose_rest_of_group(const struct plan *plan, struct storage *storage)
{
    bool is_news = false;
    struct storage *last = storage, *next = neighbour(plan, storage, 1);
    for (; is_in_group(next, storage->owner); last = next, next = neighbour(plan, next, 1)) {
        bool is_counter = next->counts && !next->is_carried;
        is_news |= storage_share(next, is_counter ? SHARING_NONE : SHARING_MEMORY);
    }
    if (next != NULL)
        next->keeps_room = true;
    else
        last->overflows = true;
    storage->keeps_room = true;
    return is_news;
}

/* The bytes from `first` to `last`, counted from the start of the storage. */
static bool expose_reach(const struct plan *plan, struct storage *storage, int first, int last)
{
    if (first >= 0 && last < (int)storage->size)
        return false;
    struct storage *next = storage;
    while (next != NULL && (int)(next->offset + next->size - storage->offset) <= last)
        next = neighbour(plan, next, 1);
    if (next == NULL || last - first >= UNBOUNDED)
        return expose_rest_of_group(plan, storage);
    bool is_news = false;
    for (; next != NULL && (int)(next->offset + next->size) > (int)storage->offset + MIN(first, 0);
         next = neighbour(plan, next, -1))
        is_news |= storage_share(next, SHARING_MEMORY);
    return is_news;
}

static bool expose_range(const struct plan *plan, struct ref base, struct range subscript,
                         unsigned width)
{
    struct storage *storage = storage_at(base);
    if (storage == NULL || storage->is_scalar)
        return false;
    struct range reach = range_signed(range_add(subscript, range_number(base.offset)));
    return expose_reach(plan, storage, reach.low, reach.high + (int)width - 1);
}

static bool expose_step(const struct plan *plan, struct step *step)
{
    bool is_news = false;
    struct value *values[STEP_VALUE_LIMIT];
    for (size_t i = step_values(step, values); i-- > 0;) {
        const struct value *value = values[i];
        if (value->kind == VALUE_MEMORY && value->reg == 0)
            is_news |= expose_range(
                plan, value->ref, value->index != 0 ? value->range : range_number(0), value->width);
    }
    if (step->element_width != 0 && step->left.kind == VALUE_CONSTANT)
        is_news |=
            expose_range(plan, step->left.ref, value_range(step->right), step->element_width);
    return is_news;
}

bool survey_subscripts(struct plan *plan, const struct graph *graph)
{
    bool is_news = false;
    for (struct cursor at = { graph, 0, 0 }; cursor_next(&at);)
        is_news |= expose_step(plan, cursor_step(&at));
    return is_news;
}

static void expose_ref(const struct plan *plan, struct ref ref)
{
    if (ref.label != NULL && ref.label->storage != NULL)
        expose_group(plan, ref.label->storage);
}

void survey_exposure(struct plan *plan)
{
    for (size_t i = 0; i < plan->program->variables.count; i++) {
        const struct symbol *symbol = plan->program->variables.items[i];
        if (symbol->address_taken) {
            expose_ref(plan, symbol->address);
            expose_ref(plan, symbol->elements);
        }
    }
    for (size_t i = 0; i < plan->storage.count; i++) {
        struct storage *storage = plan->storage.items[i];
        const struct symbol *symbol = storage->symbol;
        /* Once a pointer is a variable, nothing follows where its first elements are reached. */
        bool is_loose = symbol != NULL && symbol_is_pointer(symbol) &&
                        symbol->address.label != storage->label &&
                        !storage_is_constant(symbol->address.label->storage);
        if (storage->first->kind == ITEM_STAR && symbol != NULL)
            expose_group(plan, storage);
        else if ((storage->escapes && storage->entered == NULL) || is_loose)
            expose_run(plan, storage, SHARING_MEMORY);
    }
}
