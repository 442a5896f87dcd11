/* Does to a clean recording what cassettes, decks and sound cards do. */
#ifndef TESTS_UNIT_COMMON_WORN_TAPE_H
#define TESTS_UNIT_COMMON_WORN_TAPE_H

#include "common/base/memory.h"

enum wear {
    WEAR_DRIFT = 1 << 0,   /* up to 10% off speed, with up to 3% of wow */
    WEAR_DULL = 1 << 1,    /* the treble cut from 3 to 8 kHz, and the bass up to 600 Hz */
    WEAR_FADE = 1 << 2,    /* the level swings by up to 70% */
    WEAR_DROPOUT = 1 << 3, /* one to three, of up to 3 ms, in the data */
    WEAR_CLICKS = 1 << 4,  /* up to ten, up to ten times as loud as the signal, in the data */
    WEAR_HUM = 1 << 5,     /* up to twice as loud as the signal, with an offset */
    WEAR_HISS = 1 << 6,    /* from 30 to 10 dB under the signal */
    WEAR_QUIET = 1 << 7,   /* down to 1% of full scale */
    WEAR_CHANNEL = 1 << 8, /* stereo, with only hiss in one channel */
    WEAR_KINDS = 9,
};

/* Each kind with a chance of one half. */
unsigned wear_of_seed(uint32_t seed);

/* Appends a 16-bit WAV, either way up. `clean` is one that the builders wrote. */
void wear_tape(struct bytes clean, unsigned wear, uint32_t seed, struct buf *worn);

#endif
