/* Turns a level that changes at known cycles into samples. */
#ifndef PLAYER_MACHINES_ATARI_MIXER_H
#define PLAYER_MACHINES_ATARI_MIXER_H

#include "player/machine/machine.h"

struct mixer {
    bool on;
    uint32_t clock_hz;
    uint64_t time;    /* the cycle that it has reached */
    uint32_t elapsed; /* of the next sample, which lasts `clock_hz`; a cycle is SOUND_RATE */
    int64_t sum;      /* of the level over that much */
    int32_t level;
    int32_t average; /* in 256ths; taken away, as a loudspeaker's capacitor does */
    struct sound sound;
};

/* Starts a frame's sound, or leaves the mixer off for the frame. */
void mixer_start(struct mixer *mixer, bool on, uint64_t time);

/* The old level lasts until `time`. */
void mixer_set_level(struct mixer *mixer, uint64_t time, int32_t level);

#endif
