/* Copies of the machine over the last two minutes or so, for rewinding. */
#ifndef PLAYER_LIVE_HISTORY_H
#define PLAYER_LIVE_HISTORY_H

#include "player/host/session.h"

#define HISTORY_SLOTS 120

/* All zeros is empty. */
struct history {
    struct machine *copies[HISTORY_SLOTS]; /* the oldest first */
    size_t count;
};

/* Call before each frame. */
void history_note(struct history *history, const struct machine *machine);

/* Goes back about a second. False when there is nothing earlier. */
bool history_rewind(struct history *history, struct session *session);
void history_free(struct history *history);

#endif
