/* The data in the code stream: what lies where, and what SET has had a hand in. */
#include "actionc/opt/survey/survey.h"
#include "actionc/tree/walk.h"

struct storage *storage_new(struct plan *plan, struct storage storage)
{
    struct storage *copy = arena_copy(plan->arena, &storage, sizeof storage);
    copy->index = (unsigned)plan->storage.count;
    copy->bounds = range_full(2);
    copy->assigned = RANGE_EMPTY;
    copy->label->storage = copy;
    VEC_PUSH(&plan->storage, copy);
    return copy;
}

bool storage_share(struct storage *storage, enum sharing sharing)
{
    bool is_news = storage->is_scalar && sharing > storage->sharing;
    storage->sharing = MAX(storage->sharing, sharing);
    storage->keeps_room = true;
    return is_news;
}

/* A stretch of the stream with no code in it. */
struct run {
    unsigned number, size;
    size_t first; /* of its storage */
    struct unit *before;
    bool is_fixed;   /* a SET or a `*` has shown where it is */
    bool marks_code; /* a SET keeps a `*`, which shows the size of the code on both sides */
};

static void note_set(struct plan *plan, struct run *run, const struct item *set)
{
    uint16_t target, value = 0;
    bool is_number = term_as_number(set->value, &value);
    if (!term_as_number(set->target, &target))
        target = 0;
    plan->has_own_helpers |= target >= VECTOR_SHIFT_LEFT && target < VECTOR_STORE_ARGUMENTS;
    if (target == CODE_POINTER && is_number)
        plan->page_zero &= ~page_set_of(value, PAGE_SIZE - 1);
    else
        plan->page_zero &= ~page_set_of(target, target + 1U);
    run->is_fixed |= target == CODE_POINTER || target == CODE_POINTER + 1 || target == CODE_OFFSET;
    for (const struct term *term = set->value; term != NULL; term = term->next) {
        const struct storage *storage = storage_at(term->ref);
        run->marks_code |=
            storage != NULL && storage->first->kind == ITEM_STAR && storage->entered == NULL;
        run->is_fixed |= term->kind == TERM_FETCH;
    }
}

static void end_run(struct plan *plan, struct run *run, struct unit *after)
{
    for (size_t i = run->first; (run->is_fixed || run->marks_code) && i < plan->storage.count; i++)
        storage_share(plan->storage.items[i], SHARING_VOLATILE);
    struct unit *const sides[] = { run->before, after };
    for (size_t i = 0; run->marks_code && after != NULL && i < COUNT_OF(sides); i++) {
        if (sides[i] != NULL) {
            unit_keep_plain(sides[i], "a SET beside it keeps the address *");
            sides[i]->is_kept = true;
        }
    }
    *run = (struct run){ run->number + 1, .first = plan->storage.count, .before = after };
}

static unsigned item_size(const struct item *item)
{
    if (item->kind != ITEM_ARRAY)
        return item->size + (unsigned)item->bytes.len;
    if (item->symbol->kind == SYMBOL_SMALL_ARRAY)
        return item->value == NULL ? item->size : 0;
    return item->symbol->sized ? 4 : 2;
}

static void add_item(struct plan *plan, struct run *run, struct item *item)
{
    if (item->kind == ITEM_LABEL || item->kind == ITEM_STAR || item->kind == ITEM_ARRAY) {
        struct label *label = item->kind == ITEM_ARRAY ? item->symbol->address.label : item->label;
        storage_new(plan,
                    (struct storage){ item, item, label, .run = run->number, .offset = run->size });
    }
    if (plan->storage.count > run->first) {
        struct storage *storage = plan->storage.items[plan->storage.count - 1];
        storage->last = item;
        storage->size += item_size(item);
    }
    run->size += item_size(item);
}

static void mark_entry(struct plan *plan, const struct routine *routine)
{
    struct storage *storage = storage_at(routine->entry);
    if (routine->addressed && storage != NULL && storage->first->kind == ITEM_STAR &&
        storage->entered == NULL)
        storage->entered = plan_unit(plan, routine);
}

/* A SET among statements can move the code pointer for the data that follows. */
static void note_sets(struct plan *plan, struct run *run, const struct items *items)
{
    for (const struct item *item = items->first; item != NULL; item = item->next) {
        if (item->kind == ITEM_SET)
            note_set(plan, run, item);
    }
}

struct inner_sets {
    struct plan *plan;
    struct run *run;
};

static void note_inner_sets(void *context, const struct statement *statement)
{
    struct inner_sets *inner = context;
    note_sets(inner->plan, inner->run, &statement->before);
    note_sets(inner->plan, inner->run, &statement->block);
}

static void divide_stream(struct plan *plan)
{
    struct run run = { 0 };
    for (struct item *item = plan->program->items.first; item != NULL; item = item->next) {
        if (item->kind == ITEM_SET) {
            note_set(plan, &run, item);
        } else if (item->kind == ITEM_END) {
            end_run(plan, &run, NULL);
        } else if (item->kind == ITEM_ROUTINE) {
            const struct routine *routine = item->routine;
            struct unit *unit = plan_unit(plan, routine);
            mark_entry(plan, routine);
            if (unit_has_code(unit))
                end_run(plan, &run, unit);
            walk_statements(routine->body, &(struct visitor){ &(struct inner_sets){ plan, &run },
                                                              .enter = note_inner_sets });
        } else if (item->kind != ITEM_EQUATE) {
            add_item(plan, &run, item);
        }
    }
    end_run(plan, &run, NULL);
}

static bool find_initial(struct storage *storage, const struct symbol *symbol)
{
    const struct item *last = storage->last;
    if (last->kind == ITEM_ARRAY) {
        storage->initial = symbol->elements;
        return last->value == NULL || term_as_ref(last->value, &storage->initial);
    }
    if (storage->first->next != last || storage->size != type_width(symbol_cell_type(symbol)))
        return false;
    return last->kind == ITEM_SPACE ||
           (last->kind == ITEM_VALUE && term_as_number(last->value, &storage->initial.offset));
}

static struct storage *claim(struct ref ref, struct symbol *symbol)
{
    struct storage *storage = storage_at(ref);
    if (storage == NULL || storage->symbol != NULL || ref.offset != 0)
        return NULL;
    storage->symbol = symbol;
    storage->owner = symbol->owner;
    return storage;
}

static void give_up_fixed(struct plan *plan, struct ref ref, unsigned size)
{
    if (ref.label == NULL && ref.offset != 0)
        plan->page_zero &=
            ~page_set_of(ref.offset, ref.offset + (size != 0 ? size : PAGE_SIZE) - 1);
}

static void attach_symbol(struct plan *plan, struct symbol *symbol)
{
    bool is_pointer = symbol_is_pointer(symbol);
    give_up_fixed(plan, symbol->address, is_pointer ? 2 : symbol->size);
    give_up_fixed(plan, symbol->elements, symbol->is_array ? symbol->size : 0);
    claim(symbol->elements, symbol);
    struct storage *storage = claim(symbol->address, symbol);
    if (storage == NULL)
        return;
    if (is_pointer || symbol->kind == SYMBOL_VARIABLE)
        storage->is_scalar = storage->first->kind != ITEM_STAR && find_initial(storage, symbol);
    /* A small array that only names other data has no bounds that could be checked here. */
    if (storage->first->kind == ITEM_STAR || storage->size == 0)
        storage->escapes = true;
    if (symbol->in_page_zero)
        storage_share(storage, SHARING_VOLATILE);
}

void survey_storage(struct plan *plan)
{
    divide_stream(plan);
    for (size_t i = 0; i < plan->program->variables.count; i++)
        attach_symbol(plan, plan->program->variables.items[i]);
}
