/* Answers that a program gives away: the words on its screen, and those that its listing tests. */
#ifndef PLAYER_CHECK_HINTS_H
#define PLAYER_CHECK_HINTS_H

#include "player/host/session.h"

/* All zeros has none. */
struct hints {
    struct arena arena;
    struct strings tested;
    struct strings known; /* every word so far, so that each is stored once */
};

void hints_read_listings(struct hints *hints, struct session *session);

/* Appends lines to type at the present prompt: the screen's from the bottom up, then the rest. */
void hints_list(struct hints *hints, const struct machine *machine, struct strings *answers);
void hints_free(struct hints *hints);

#endif
