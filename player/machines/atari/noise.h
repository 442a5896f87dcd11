/* POKEY's four shift-register generators. They step once a cycle, so each is a table over time. */
#ifndef PLAYER_MACHINES_ATARI_NOISE_H
#define PLAYER_MACHINES_ATARI_NOISE_H

#include "common/base/util.h"

enum noise_generator {
    NOISE_4,
    NOISE_5,
    NOISE_9,
    NOISE_17,
};

/* One period of each, and a little more so that a byte can be read anywhere. */
#define NOISE_TABLE_SIZE (6 + 8 + 68 + 16388)

struct noise {
    uint8_t bits[NOISE_TABLE_SIZE];
};

void noise_make(struct noise *noise);

/* Eight bits of a generator, the oldest lowest, some steps after it held all ones. */
uint8_t noise_byte(const struct noise *noise, enum noise_generator which, uint64_t steps);

#endif
