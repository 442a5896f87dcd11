/* Chooses what to do next: seeded, so the same media and seed always get the same play. */
#ifndef PLAYER_CHECK_MONKEY_H
#define PLAYER_CHECK_MONKEY_H

#include "player/check/action.h"

struct monkey {
    uint64_t random;
    size_t turns[4]; /* how far each list of choices has been gone through */
};

struct monkey monkey_start(unsigned seed);
struct action monkey_choose(struct monkey *monkey, const struct machine *machine);

/* Every answer that it might give to a prompt in this state; NULL comes last. */
const char *const *monkey_answers(const struct machine_status *status);

/* Likewise, the keys that stand for answers when a program reads the keyboard itself. */
extern const char *const monkey_answer_keys[];

#endif
