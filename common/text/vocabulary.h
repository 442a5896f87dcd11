/* How often each word stands in a text, in any letter case. */
#ifndef COMMON_TEXT_VOCABULARY_H
#define COMMON_TEXT_VOCABULARY_H

#include "common/base/util.h"

/* All zeros is an empty one. It keeps hashes, not words, so two may pass for one, very rarely. */
struct vocabulary {
    struct vocabulary_slot *slots;
    size_t count, capacity;
};

static inline bool is_word_character(int c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

/* The length of the run of such characters that starts the `len` at `text`. */
size_t word_length(const char *text, size_t len);

/* Adds each word that starts with a letter. */
void vocabulary_learn(struct vocabulary *vocabulary, const char *text, size_t len);
size_t vocabulary_count(const struct vocabulary *vocabulary, const char *word, size_t len);
void vocabulary_free(struct vocabulary *vocabulary);

#endif
