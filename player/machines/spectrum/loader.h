/*
 * Knows when a loader listens to the tape's signal, so that the tape plays only then, and so that
 * a loader that can never finish is a failure and not a wait.
 *
 * A loader and a wait for a key both read port 254 hundreds of times in a frame. They are told
 * apart by trying: copies of the machine run for a moment with a tone, with keys down and with
 * neither. Only a loader heeds the tone and not the keys.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_LOADER_H
#define PLAYER_MACHINES_SPECTRUM_LOADER_H

#include "common/media/tape_deck.h"

struct spectrum;

struct loader {
    bool listening;  /* as the last trial showed */
    uint16_t pc;     /* at that trial */
    unsigned trust;  /* frames for which its result still stands, while the CPU stays near there */
    unsigned grace;  /* frames for which a loader may ignore the tape and still be loading */
    unsigned unfed;  /* frames for which it has listened to a tape that has run out */
    uint32_t judged; /* the parts of the reel before this one have had their check byte judged */
};

/* Call it once the clock has been wound back for the new frame. */
void loader_end_frame(struct spectrum *zx);

#endif
