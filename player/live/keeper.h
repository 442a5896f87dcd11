/* Keeps what a program saves, and finds names for the other files that a person asks for. */
#ifndef PLAYER_LIVE_KEEPER_H
#define PLAYER_LIVE_KEEPER_H

#include "player/host/session.h"

/* All zeros has kept nothing. A tape counts as the first drive. */
struct keeper {
    struct kept_file {
        const char *path; /* of the file in use */
        struct buf contents;
        bool failed; /* and that has been reported */
    } files[DRIVE_COUNT];
};

enum keeping {
    KEEP_UNCHANGED,
    KEEP_WRITTEN,
    KEEP_FAILED, /* it is tried again next time */
};

/* NAME-SUFFIX.ENDING, or with -2, -3... if that exists: beside the media, or else right here. */
const char *keeper_new_name(struct arena *arena, const char *media, const char *suffix,
                            const char *ending);

/*
 * Writes what the program has saved to one drive, if that has changed: to a new file, or with
 * `in_place` over the disk that was `loaded` there.
 */
enum keeping keeper_keep(struct keeper *keeper, struct session *session, unsigned unit,
                         const char *loaded, bool in_place);

/* After a rewind or a reset, so that the next save does not replace one from another timeline. */
void keeper_restart(struct keeper *keeper, const struct machine *machine);
void keeper_free(struct keeper *keeper);

#endif
