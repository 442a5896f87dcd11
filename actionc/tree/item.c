#include "actionc/tree/item.h"

#include "actionc/base/places.h"

bool ref_in_page_zero(struct ref ref)
{
    return (ref.label == NULL || ref.label->placed) && ref_address(ref) < PAGE_SIZE;
}

struct ref ref_new_label(struct arena *arena, const char *name)
{
    struct label *label = ARENA_NEW(arena, struct label);
    label->name = name;
    return (struct ref){ label, 0 };
}

struct ref ref_as_code(struct arena *arena, struct ref ref)
{
    if (ref.label != NULL || ref.offset < CARTRIDGE_START || ref.offset >= CARTRIDGE_END)
        return ref;
    struct ref code = ref_new_label(arena, NULL);
    code.label->cartridge = ref.offset;
    return code;
}

bool term_as_ref(const struct term *term, struct ref *ref)
{
    struct ref sum = { 0 };
    for (; term != NULL; term = term->next) {
        if (term->kind == TERM_FETCH)
            return false;
        if (term->ref.label != NULL) {
            if (sum.label != NULL || term->kind == TERM_SUBTRACT)
                return false;
            sum.label = term->ref.label;
        }
        sum = ref_plus(sum, term->kind == TERM_ADD ? term->ref.offset : 0U - term->ref.offset);
    }
    *ref = sum;
    return true;
}

bool term_as_number(const struct term *term, uint16_t *number)
{
    struct ref ref;
    if (!term_as_ref(term, &ref) || ref.label != NULL)
        return false;
    *number = ref.offset;
    return true;
}

struct item *items_add(struct items *items, struct arena *arena, struct item item)
{
    struct item *copy = ARENA_NEW(arena, struct item);
    *copy = item;
    copy->next = NULL;
    items_move(items, &(struct items){ copy, copy });
    return copy;
}

void items_move(struct items *to, struct items *from)
{
    if (from->first == NULL)
        return;
    if (to->first == NULL)
        to->first = from->first;
    else
        to->last->next = from->first;
    to->last = from->last;
    *from = (struct items){ 0 };
}
