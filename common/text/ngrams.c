/*
 * Counts what follows each run of up to five characters. A prediction starts from the counts of
 * single characters, and each longer run that has been seen corrects it: after "PRI", a listing
 * with ten PRINTs expects "N" at well under one bit, and a blank at more than ten.
 */
#include "common/text/ngrams.h"

#include <string.h>

/* The shorter run's prediction has this weight for each distinct character after the longer. */
#define SMOOTHING 1.5
#define ALPHABET 64.0
#define HEX_DIGIT 1

/* Counts the digits 1 to 9 as one character, since no number starts with 0, and all hex digits too.
 */
static uint8_t fold(ngram_history history, uint32_t c)
{
    if (hex_value((int)c) >= 0 && ((uint8_t)history == '$' || (uint8_t)history == HEX_DIGIT))
        return HEX_DIGIT;
    return (uint8_t)(c > 0x7F ? c | 0x80 : c > '0' && c <= '9' ? '1' : MAX(c, HEX_DIGIT + 1));
}

ngram_history ngrams_shift(ngram_history history, uint32_t c)
{
    return (history << 8 | fold(history, c)) & ((UINT64_C(1) << 8 * NGRAM_ORDER) - 1);
}

/* Code keeps to its letter case, but in text the case says little about the words. */
static uint64_t extend(uint64_t hash, bool is_text, uint8_t c)
{
    return multiset_hash(hash, is_text ? (uint8_t)to_upper(c) : c);
}

/* One multiset counts each run and what followed it. Under a 0 it counts how many things did. */
static uint64_t followed_by(uint64_t run, bool is_text, uint8_t next)
{
    return extend(multiset_hash(run, 0), is_text, next);
}

void ngrams_learn(struct ngrams *ngrams, bool is_text, ngram_history history, uint32_t c)
{
    uint8_t next = fold(history, c);
    for (uint64_t run = multiset_hash(MULTISET_HASH_START, is_text);; history >>= 8) {
        multiset_add(&ngrams->counts, run);
        if (multiset_add(&ngrams->counts, followed_by(run, is_text, next)) == 1)
            multiset_add(&ngrams->counts, followed_by(run, false, 0));
        if (history == 0)
            break;
        run = extend(run, is_text, (uint8_t)history);
    }
}

void ngrams_learn_string(struct ngrams *ngrams, bool is_text, const char *chars, size_t len)
{
    ngram_history history = 0;
    for (size_t i = 0; i < len; i++) {
        ngrams_learn(ngrams, is_text, history, (uint8_t)chars[i]);
        history = ngrams_shift(history, (uint8_t)chars[i]);
    }
}

/* Good to a tenth of a bit, and spares every program the loading of the maths library. */
static double bits_of(double chance)
{
    double bits = 0;
    for (; chance <= 0.5; bits++)
        chance *= 2;
    return bits + 2 * (1 - chance);
}

double ngrams_bits(const struct ngrams *ngrams, bool is_text, ngram_history history, uint32_t c)
{
    double chance = 1 / ALPHABET;
    uint8_t next = fold(history, c);
    for (uint64_t run = multiset_hash(MULTISET_HASH_START, is_text);; history >>= 8) {
        size_t seen = multiset_count(&ngrams->counts, run);
        if (seen == 0)
            return bits_of(chance);
        double weight =
            SMOOTHING * (double)multiset_count(&ngrams->counts, followed_by(run, false, 0));
        size_t followed = multiset_count(&ngrams->counts, followed_by(run, is_text, next));
        chance = ((double)followed + weight * chance) / ((double)seen + weight);
        if (history == 0)
            return bits_of(chance);
        run = extend(run, is_text, (uint8_t)history);
    }
}

void ngrams_free(struct ngrams *ngrams)
{
    multiset_free(&ngrams->counts);
}
