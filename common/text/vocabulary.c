#include "common/text/vocabulary.h"

#include "common/base/memory.h"

#define FIRST_CAPACITY 512

struct vocabulary_slot {
    uint64_t hash;
    size_t uses; /* 0 in a free slot */
};

size_t word_length(const char *text, size_t len)
{
    size_t end = 0;
    while (end < len && is_word_character(text[end]))
        end++;
    return end;
}

/* FNV-1a. */
static uint64_t hash_of(const char *word, size_t len)
{
    uint64_t hash = UINT64_C(14695981039346656037);
    for (size_t i = 0; i < len; i++)
        hash = (hash ^ (uint8_t)to_upper(word[i])) * UINT64_C(1099511628211);
    return hash;
}

static struct vocabulary_slot *slot_of(const struct vocabulary *vocabulary, uint64_t hash)
{
    size_t mask = vocabulary->capacity - 1;
    size_t index = (size_t)(hash ^ hash >> 32) & mask;
    while (vocabulary->slots[index].uses > 0 && vocabulary->slots[index].hash != hash)
        index = (index + 1) & mask;
    return &vocabulary->slots[index];
}

static void grow(struct vocabulary *vocabulary)
{
    struct vocabulary old = *vocabulary;
    vocabulary->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    vocabulary->slots = memory_alloc(vocabulary->capacity * sizeof *vocabulary->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].uses > 0)
            *slot_of(vocabulary, old.slots[i].hash) = old.slots[i];
    }
    free(old.slots);
}

void vocabulary_learn(struct vocabulary *vocabulary, const char *text, size_t len)
{
    for (size_t at = 0, word; at < len; at += MAX(word, 1)) {
        word = word_length(text + at, len - at);
        if (!is_letter(text[at]))
            continue;
        if (2 * vocabulary->count >= vocabulary->capacity)
            grow(vocabulary);
        uint64_t hash = hash_of(text + at, word);
        struct vocabulary_slot *slot = slot_of(vocabulary, hash);
        slot->hash = hash;
        vocabulary->count += slot->uses++ == 0;
    }
}

size_t vocabulary_count(const struct vocabulary *vocabulary, const char *word, size_t len)
{
    return vocabulary->count > 0 ? slot_of(vocabulary, hash_of(word, len))->uses : 0;
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    free(vocabulary->slots);
    *vocabulary = (struct vocabulary){ 0 };
}
