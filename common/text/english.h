/* What the joiner knows of English, since a short listing shows few of its words twice. */
#ifndef COMMON_TEXT_ENGLISH_H
#define COMMON_TEXT_ENGLISH_H

#include "common/text/ngrams.h"
#include "common/text/rows.h"

/* Gives the model some typical text, and the vocabulary the common words. */
void english_teach(struct ngrams *ngrams, struct vocabulary *words);

bool english_has_word(const struct vocabulary *words, const char *word, size_t len);

/* Whether the pieces at the break above a row make a word and are not two, as in SO|FTWARE. */
bool english_is_cut(const struct vocabulary *words, const struct row *row);

#endif
