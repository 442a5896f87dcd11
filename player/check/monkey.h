/* Chooses what to do next: seeded, so the same media and seed always get the same play. */
#ifndef PLAYER_CHECK_MONKEY_H
#define PLAYER_CHECK_MONKEY_H

#include "player/check/action.h"
#include "player/check/hints.h"

#define MOST_LEANS 8

struct monkey {
    uint64_t random;
    /* How far each list of choices has been gone through. */
    struct {
        size_t keys, keystrokes, numbers, lines, hints, offers;
    } turns;
    struct hints hints;

    /* Inputs that were seen to matter. Each is then held for long, once, to reach an edge. */
    struct action leans[MOST_LEANS];
    size_t lean_count, leans_done;
};

void monkey_start(struct monkey *monkey, struct session *session, unsigned seed);
struct action monkey_choose(struct monkey *monkey, const struct session *session);

/* Whether it wants to be told if this input changes the picture. */
bool monkey_is_curious(const struct monkey *monkey, const struct action *action);
void monkey_note_effect(struct monkey *monkey, const struct action *action);

/* Appends what it might do now in place of `answer`, the likeliest first: texts, or keys' names. */
void monkey_list_answers(struct monkey *monkey, const struct machine *machine,
                         const struct action *answer, struct strings *answers);
void monkey_free(struct monkey *monkey);

#endif
