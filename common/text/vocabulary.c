#include "common/text/vocabulary.h"

size_t word_length(const char *text, size_t len)
{
    size_t end = 0;
    while (end < len && is_word_character(text[end]))
        end++;
    return end;
}

static uint64_t hash_of(const char *word, size_t len)
{
    uint64_t hash = MULTISET_HASH_START;
    for (size_t i = 0; i < len; i++)
        hash = multiset_hash(hash, (uint8_t)to_upper(word[i]));
    return hash;
}

void vocabulary_learn(struct vocabulary *vocabulary, const char *text, size_t len)
{
    for (size_t at = 0, word; at < len; at += MAX(word, 1)) {
        word = word_length(text + at, len - at);
        if (is_letter(text[at]))
            multiset_add(&vocabulary->words, hash_of(text + at, word));
    }
}

size_t vocabulary_count(const struct vocabulary *vocabulary, const char *word, size_t len)
{
    return multiset_count(&vocabulary->words, hash_of(word, len));
}

void vocabulary_free(struct vocabulary *vocabulary)
{
    multiset_free(&vocabulary->words);
}
