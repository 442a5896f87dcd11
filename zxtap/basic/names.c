#include "zxtap/basic/names.h"

#define FNV_BASIS 0xCBF29CE484222325U
#define FNV_PRIME 0x100000001B3U
#define FIRST_CAPACITY 256

/* Spaces count, though BASIC ignores them: "s TO p" must not find the variable "stop". */
static uint64_t hash_of(const cell *name, size_t len, bool in_capitals)
{
    uint64_t hash = FNV_BASIS + in_capitals;
    for (size_t i = 0; i < len; i++)
        hash = (hash ^ (uint64_t)to_upper(cell_code(name[i]))) * FNV_PRIME;
    return hash | 1; /* 0 marks a free slot */
}

static uint64_t *slot_of(const struct names *names, uint64_t hash)
{
    size_t index = (size_t)(hash >> 1 ^ hash >> 32) & (names->capacity - 1);
    while (names->slots[index] != 0 && names->slots[index] != hash)
        index = (index + 1) & (names->capacity - 1);
    return &names->slots[index];
}

static void grow(struct names *names)
{
    uint64_t *old = names->slots;
    size_t old_capacity = names->capacity;
    names->capacity = MAX(FIRST_CAPACITY, 2 * old_capacity);
    names->slots = memory_alloc(names->capacity * sizeof *names->slots);
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i] != 0)
            *slot_of(names, old[i]) = old[i];
    }
    free(old);
}

static void add_hash(struct names *names, uint64_t hash)
{
    if (2 * names->count >= names->capacity)
        grow(names);
    uint64_t *slot = slot_of(names, hash);
    names->count += *slot == 0;
    *slot = hash;
}

static bool has_hash(const struct names *names, uint64_t hash)
{
    return names->capacity > 0 && *slot_of(names, hash) != 0;
}

void names_add(struct names *names, const cell *name, size_t len)
{
    if (names->frozen)
        return;
    add_hash(names, hash_of(name, len, false));
    if (cells_are_capitals(name, len))
        add_hash(names, hash_of(name, len, true));
}

bool names_has(struct names *names, const cell *name, size_t len, bool in_capitals)
{
    uint64_t hash = hash_of(name, len, in_capitals);
    bool found = has_hash(names, hash);
    if (!found && !names->frozen)
        VEC_PUSH(&names->misses, hash);
    return found;
}

bool names_missed_any(const struct names *names, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (has_hash(names, names->misses.items[i]))
            return true;
    }
    return false;
}

void names_free(struct names *names)
{
    free(names->slots);
    VEC_FREE(&names->misses);
}
