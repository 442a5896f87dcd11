/* The code stream without the routines and variables that the optimiser has done away with. */
#include "actionc/opt/survey/survey.h"

static bool is_needed(const struct plan *plan, const struct storage *storage)
{
    if (storage->owner != NULL && !plan_unit(plan, storage->owner)->is_kept)
        return storage->keeps_room;
    if (storage_is_constant(storage))
        return storage->keeps_room || !storage->symbol->is_array;
    return !storage_is_automatic(plan, storage) && storage->address == 0;
}

static void add_room(struct plan *plan, struct items *items, const struct storage *storage)
{
    items_add(
        items, plan->arena,
        (struct item){ .kind = ITEM_SPACE, .span = storage->last->span, .size = storage->size });
}

/* On the cartridge a slight overflow hits only the opening JMP, and often does no harm. */
static void add_guard(struct plan *plan, struct items *items, const struct item *routine)
{
    if (!plan_unit(plan, routine->routine)->is_plain)
        items_add(items, plan->arena,
                  (struct item){ .kind = ITEM_SPACE,
                                 .span = routine->span,
                                 .size = mode_size(MODE_ABSOLUTE) });
}

/* The limit of a FOR has no place in the stream, and gets one after its routine's code. */
static void place_loose(struct plan *plan, const struct storage *storage)
{
    struct items *data = &plan_unit(plan, storage->owner)->data;
    items_add(data, plan->arena, (struct item){ .kind = ITEM_LABEL, .label = storage->label });
    items_add(data, plan->arena, (struct item){ .kind = ITEM_SPACE, .size = storage->size });
}

static bool is_data(const struct item *item)
{
    return item->kind != ITEM_SET && item->kind != ITEM_EQUATE && item->kind != ITEM_ROUTINE &&
           item->kind != ITEM_END;
}

void rewrite_stream(struct plan *plan)
{
    struct items items = { 0 };
    const struct storage *storage = NULL;
    size_t next = 0;
    bool overflows = false;
    for (const struct item *item = plan->program->items.first; item != NULL; item = item->next) {
        if (next < plan->storage.count && item == plan->storage.items[next]->first) {
            storage = plan->storage.items[next++];
            if (!is_needed(plan, storage) && storage->keeps_room)
                add_room(plan, &items, storage);
        }
        if (item->kind == ITEM_ROUTINE && overflows)
            add_guard(plan, &items, item);
        overflows = storage != NULL ? storage->overflows : overflows && item->kind != ITEM_ROUTINE;
        bool is_dropped = item->kind == ITEM_ROUTINE
                              ? !plan_unit(plan, item->routine)->is_kept
                              : storage != NULL && is_data(item) && !is_needed(plan, storage);
        if (!is_dropped)
            items_add(&items, plan->arena, *item);
        if (storage != NULL && item == storage->last)
            storage = NULL;
    }
    plan->program->items = items;
    for (; next < plan->storage.count; next++) {
        if (is_needed(plan, plan->storage.items[next]))
            place_loose(plan, plan->storage.items[next]);
    }
}
