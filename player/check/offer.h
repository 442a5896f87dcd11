/* The answers that a prompt offers: "(1-3)", "Y/N", "NORTH OR SOUTH", or a menu. */
#ifndef PLAYER_CHECK_OFFER_H
#define PLAYER_CHECK_OFFER_H

#include "common/base/memory.h"
#include "player/machine/machine.h"

#define MOST_OFFERED 12

struct offer {
    const char *words[MOST_OFFERED]; /* of a long range, those nearest to its ends */
    size_t count;
    long lowest, highest; /* of a range of numbers; otherwise `lowest` is the higher */
    bool is_range;
    bool is_plain; /* the prompt has no other number, such as a count of digits to type */
};

/* Reads the rows of text that a program has shown for its question. NULL if they offer nothing. */
const struct offer *offer_read(struct arena *arena, const char *rows);

/* `answer` may end with a newline, and `offer` may be NULL. */
bool offer_has(const struct offer *offer, const char *answer);

#endif
