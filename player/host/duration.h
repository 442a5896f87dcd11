/* Emulated time, as scripts and options spell it: 50f, 2s, 1.5s. */
#ifndef PLAYER_HOST_DURATION_H
#define PLAYER_HOST_DURATION_H

#include "player/machine/machine.h"

#define DURATION_HINT "a time such as 50f (frames) or 2s"

struct duration {
    uint64_t count;
    enum {
        DURATION_NONE,
        DURATION_FRAMES,
        DURATION_MILLISECONDS,
    } unit;
};

#define SECONDS(n) ((struct duration){ (n)*UINT64_C(1000), DURATION_MILLISECONDS })

bool duration_parse(const char *text, size_t len, struct duration *duration);

/* Reads an option's value, if it was given, and reports a bad one. */
void duration_option(struct diag *diag, const char *option, const char *text,
                     struct duration *duration);

/* The same for --for: a run of no time would pass whatever the program. */
void duration_length_option(struct diag *diag, const char *text, struct duration *duration);

/* The nearest number of whole frames. */
uint64_t duration_frames(struct duration duration, const struct machine *machine);
const char *duration_text(struct arena *arena, struct duration duration);

#endif
