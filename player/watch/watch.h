/* Everyone who watches a session's frames go by. Only what they want is made. */
#ifndef PLAYER_WATCH_WATCH_H
#define PLAYER_WATCH_WATCH_H

#include "player/watch/meter.h"
#include "player/watch/recorder.h"

/* Is shown each frame's picture and sound. */
struct viewer {
    void (*show)(struct viewer *viewer, const struct session *session,
                 const struct frame_output *frame);
    bool dismissed; /* the program then goes on unseen, at full speed */
};

/* All zeros is nobody. */
struct watch {
    struct recorder recorder;
    struct meter *meter;
    struct viewer *viewer;
    struct buf *printed;
    bool wants_picture, wants_sound; /* for the caller's own use */

    struct picture *picture; /* of the last frame that had one */
    struct sound sound;
};

void watch_step(struct watch *watch, struct session *session);

/* The recorder and the meter must have been finished. */
void watch_free(struct watch *watch);

#endif
