/* Real time: frames at the machine's own rate, and the signals that end play. */
#ifndef PLAYER_LIVE_PACE_H
#define PLAYER_LIVE_PACE_H

#include "player/machine/machine.h"

/* All zeros starts now. */
struct pace {
    uint64_t due; /* microseconds */
};

/* Sleeps until the next frame is due. False if that is already past, so drawing can be skipped. */
bool pace_wait(struct pace *pace, const struct machine *machine);

/* From now on an interrupt, a hang-up or a kill only makes pace_is_stopped() true. */
void pace_catch_signals(void);
bool pace_is_stopped(void);

#endif
