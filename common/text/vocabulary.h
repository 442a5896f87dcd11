/* How often each word stands in a text, in any letter case. */
#ifndef COMMON_TEXT_VOCABULARY_H
#define COMMON_TEXT_VOCABULARY_H

#include "common/base/memory.h"

/* All zeros is an empty one. */
struct vocabulary {
    struct multiset words;
};

/* The length of the run of word characters that starts the `len` at `text`. */
size_t word_length(const char *text, size_t len);

/* Adds each word that starts with a letter. */
void vocabulary_learn(struct vocabulary *vocabulary, const char *text, size_t len);
size_t vocabulary_count(const struct vocabulary *vocabulary, const char *word, size_t len);
void vocabulary_free(struct vocabulary *vocabulary);

#endif
