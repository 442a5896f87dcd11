/* A model of what character comes next in a listing, learnt from the listing itself. */
#ifndef COMMON_TEXT_NGRAMS_H
#define COMMON_TEXT_NGRAMS_H

#include "common/base/memory.h"

/* How many characters it looks back. */
#define NGRAM_ORDER 5

/* The latest characters, a byte each with the last one lowest. 0 where they are not known. */
typedef uint64_t ngram_history;

/* All zeros is one that has learnt nothing. Code and text are counted apart. */
struct ngrams {
    struct multiset counts;
};

ngram_history ngrams_shift(ngram_history history, uint32_t c);
void ngrams_learn(struct ngrams *ngrams, bool is_text, ngram_history history, uint32_t c);
void ngrams_learn_string(struct ngrams *ngrams, bool is_text, const char *chars, size_t len);

/* The surprise at `c` after that history: n bits for a chance of 1 in 2^n. */
double ngrams_bits(const struct ngrams *ngrams, bool is_text, ngram_history history, uint32_t c);
void ngrams_free(struct ngrams *ngrams);

#endif
