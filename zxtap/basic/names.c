#include "zxtap/basic/names.h"

/* Spaces count, though BASIC ignores them: "s TO p" must not find the variable "stop". */
static uint64_t hash_of(const cell *name, size_t len, bool in_capitals)
{
    uint64_t hash = multiset_hash(MULTISET_HASH_START, in_capitals);
    for (size_t i = 0; i < len; i++)
        hash = multiset_hash(hash, (uint8_t)to_upper(cell_code(name[i])));
    return hash;
}

void names_add(struct names *names, const cell *name, size_t len)
{
    if (names->frozen)
        return;
    multiset_add(&names->assigned, hash_of(name, len, false));
    if (cells_are_capitals(name, len))
        multiset_add(&names->assigned, hash_of(name, len, true));
}

bool names_has(struct names *names, const cell *name, size_t len, bool in_capitals)
{
    uint64_t hash = hash_of(name, len, in_capitals);
    bool found = multiset_count(&names->assigned, hash) > 0;
    if (!found && !names->frozen)
        VEC_PUSH(&names->misses, hash);
    return found;
}

bool names_missed_any(const struct names *names, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (multiset_count(&names->assigned, names->misses.items[i]) > 0)
            return true;
    }
    return false;
}

void names_free(struct names *names)
{
    multiset_free(&names->assigned);
    VEC_FREE(&names->misses);
}
