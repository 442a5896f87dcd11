/* How often each key was added. It keeps only hashes, so two keys may pass for one, very rarely. */
#ifndef COMMON_BASE_MULTISET_H
#define COMMON_BASE_MULTISET_H

#include "common/base/util.h"

/* All zeros is an empty one. */
struct multiset {
    struct multiset_slot *slots;
    size_t count, capacity;
};

/* A key's hash (FNV-1a) starts as this, and takes in one byte at a time. */
#define MULTISET_HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t multiset_hash(uint64_t hash, uint8_t byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

/* Returns the new count. */
size_t multiset_add(struct multiset *set, uint64_t hash);
size_t multiset_count(const struct multiset *set, uint64_t hash);
void multiset_free(struct multiset *set);

#endif
