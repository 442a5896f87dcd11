/*
 * The AY-3-8912 sound chip: three tones, noise and an envelope. A tick is 8 of its clocks.
 *
 * Not emulated: output through its port, and the true curve of its volumes, taken as 3 dB a step.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_HARDWARE_AY_H
#define PLAYER_MACHINES_SPECTRUM_HARDWARE_AY_H

#include <stdbool.h>
#include <stdint.h>

enum {
    AY_CHANNELS = 3,
    AY_MIXER = 7, /* a set bit turns a channel's tone off; three bits up, its noise */
    AY_PORT_A = 14,
    AY_REGISTER_COUNT = 16,
    AY_LOUDEST = 4096, /* of one channel */
};

/* All zeros is the chip after a reset. */
struct ay {
    uint8_t registers[AY_REGISTER_COUNT];
    uint8_t selected;
    uint8_t tones; /* a bit for each channel that is high */
    uint16_t tone_ticks[AY_CHANNELS];
    uint16_t noise_ticks;
    uint32_t noise; /* the shift register, inverted */
    uint32_t envelope_ticks;
    uint8_t envelope_step; /* 16 to a ramp; the last two ramps repeat */
};

/* To the selected register. */
void ay_write(struct ay *ay, uint8_t value);

/* Advances one tick and returns the sum of the channels. */
unsigned ay_tick(struct ay *ay);

/* Advances only the envelope, which is all that outlasts a stretch that nobody hears. */
void ay_skip(struct ay *ay, uint32_t ticks);

bool ay_is_audible(const struct ay *ay);

#endif
