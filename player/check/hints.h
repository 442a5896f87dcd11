/* Answers that a program gives away: the words on its screen, and those that its listing tests. */
#ifndef PLAYER_CHECK_HINTS_H
#define PLAYER_CHECK_HINTS_H

#include "player/check/offer.h"
#include "player/host/session.h"

/* A prompt that has offered something. When it comes again, its text may be on the screen still. */
struct known_prompt {
    uint32_t place;
    const char *last_row;
    const struct offer *offer;
};

/* All zeros has none. */
struct hints {
    struct arena arena;
    struct strings tested;
    struct strings known;   /* every word so far, so that each is stored once */
    struct buf last_screen; /* at the last prompt */
    VEC(struct known_prompt) prompts;
};

void hints_read_listings(struct hints *hints, struct session *session);

/* Appends lines to type at the present prompt: the screen's from the bottom up, then the rest. */
void hints_list(struct hints *hints, const struct machine *machine, struct strings *answers);

/* Call at each prompt, in order. Returns what it offers, or NULL. */
const struct offer *hints_read_prompt(struct hints *hints, const struct machine *machine,
                                      uint32_t place);

/* For a program that starts again. */
void hints_restart(struct hints *hints);

/* Appends what to type for each offered answer: a line, or else a key. */
void hints_list_offered(struct hints *hints, const struct offer *offer, bool as_lines,
                        struct strings *answers);
void hints_free(struct hints *hints);

#endif
