/*
 * The short runs of characters that a listing uses. Where several changes would mend a line, the
 * one that makes it look most like the rest of the listing is the likeliest.
 */
#ifndef COMMON_PROOF_HABITS_H
#define COMMON_PROOF_HABITS_H

#include "common/base/util.h"

#define HABIT_LENGTH 7

/* All zeros is one that has learnt nothing. */
struct habits {
    uint8_t *counts; /* by hash */
    size_t mask;
};

void habits_learn(struct habits *habits, const char *text, size_t len);

/* How familiar the runs that cover `text[at]` are; from 0 to about 50. */
int habits_score(const struct habits *habits, const char *text, size_t len, size_t at);
void habits_free(struct habits *habits);

#endif
