/* A script in progress: the passing of frames, and what a failure leaves behind. */
#ifndef PLAYER_SCRIPT_PLAYBACK_H
#define PLAYER_SCRIPT_PLAYBACK_H

#include "player/host/session.h"
#include "player/script/golden.h"
#include "player/script/runner.h"
#include "player/watch/watch.h"

#define RUN_ON_TIME SECONDS(5)

struct playback {
    struct tool *tool;
    const struct script *script;
    const struct run_options *options;
    const struct step *step;

    struct settings settings;
    struct duration timeout;
    struct session session;
    struct watch watch;
    struct machine_status accepted; /* by an `expect stop`, for as long as that report stands */
    struct strings written; /* by `save`: these may be written again after they were loaded */
    struct golden_updates updates;
    bool is_running_on; /* past `step` */
};

/* Fails, with a report, if the machine is in a state that the script does not expect. */
bool playback_is_sound(struct playback *playback);

/* Runs frames, and stops early where playback_is_sound() fails. */
bool playback_advance(struct playback *playback, uint64_t frames);

/*
 * After the last step for this program: lets it go on, unrecorded and with nothing held, until it
 * waits or ends. An error that the script's input caused may be only a statement away.
 */
bool playback_run_on(struct playback *playback);

/* The frames that the current step may wait. */
uint64_t playback_patience(const struct playback *playback);

/*
 * Reports that the current step has failed, with the screen and the place in the listing.
 * `golden` may be NULL. Returns false.
 */
bool playback_fail(struct playback *playback, const char *message, const struct golden *golden);

#endif
