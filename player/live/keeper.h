/* Keeps what a program saves, and finds names for the other files that a person asks for. */
#ifndef PLAYER_LIVE_KEEPER_H
#define PLAYER_LIVE_KEEPER_H

#include "player/host/session.h"

/* All zeros has kept nothing. */
struct keeper {
    const char *path; /* of the file in use */
    struct buf kept;
};

/* NAME-SUFFIX.ENDING, or with -2, -3... if that exists: beside the media, or else right here. */
const char *keeper_new_name(struct arena *arena, const char *media, const char *suffix,
                            const char *ending);

/*
 * Writes what the program has saved, if that has changed: to a new file, or with `in_place` over
 * the disk that was loaded. Returns the file's name then, and otherwise NULL.
 */
const char *keeper_keep(struct keeper *keeper, struct session *session, bool in_place);

/* After a rewind or a reset, so that the next save does not replace one from another timeline. */
void keeper_restart(struct keeper *keeper, const struct machine *machine);
void keeper_free(struct keeper *keeper);

#endif
