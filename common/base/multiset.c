#include "common/base/multiset.h"

#include "common/base/memory.h"

#define FIRST_CAPACITY 256

struct multiset_slot {
    uint64_t hash;
    size_t uses; /* 0 in a free slot */
};

static struct multiset_slot *slot_of(const struct multiset *set, uint64_t hash)
{
    size_t mask = set->capacity - 1;
    size_t index = (size_t)(hash ^ hash >> 32) & mask;
    while (set->slots[index].uses > 0 && set->slots[index].hash != hash)
        index = (index + 1) & mask;
    return &set->slots[index];
}

static void grow(struct multiset *set)
{
    struct multiset old = *set;
    set->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    set->slots = memory_alloc(set->capacity * sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].uses > 0)
            *slot_of(set, old.slots[i].hash) = old.slots[i];
    }
    free(old.slots);
}

size_t multiset_add(struct multiset *set, uint64_t hash)
{
    if (2 * set->count >= set->capacity)
        grow(set);
    struct multiset_slot *slot = slot_of(set, hash);
    slot->hash = hash;
    set->count += slot->uses++ == 0;
    return slot->uses;
}

size_t multiset_count(const struct multiset *set, uint64_t hash)
{
    return set->count > 0 ? slot_of(set, hash)->uses : 0;
}

void multiset_free(struct multiset *set)
{
    free(set->slots);
    *set = (struct multiset){ 0 };
}
