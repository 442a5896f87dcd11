/* The speaker: the ULA's one bit, mixed on the 2068 with its sound chip. */
#ifndef PLAYER_MACHINES_SPECTRUM_SOUND_H
#define PLAYER_MACHINES_SPECTRUM_SOUND_H

#include "player/machines/spectrum/ay.h"

struct spectrum;

struct speaker {
    struct ay ay;
    uint32_t time;   /* in this frame, up to which sound has been made */
    uint32_t count;  /* of samples in this frame */
    uint32_t phase;  /* through the next sample, which is clock_hz long; a T-state is SOUND_RATE */
    uint64_t area;   /* the level times the phase, for that sample */
    int32_t average; /* of recent samples, times AVERAGE_WEIGHT; a speaker passes no steady level */
    unsigned ay_level;
    uint64_t last_edge;  /* in cycles since power on */
    uint64_t last_width; /* the T-states between the last two edges */
    uint64_t pitch;      /* that width, for the last note that held it */
    bool heard;          /* in this frame */
};

/* Call these just before the chip is written to, and just before the ULA's bit flips. */
void sound_catch_up(struct spectrum *zx, uint32_t now);
void sound_edge(struct spectrum *zx, uint32_t now);
void sound_end_frame(struct spectrum *zx);

#endif
