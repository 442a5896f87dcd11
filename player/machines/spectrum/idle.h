/*
 * Finds a BASIC loop that only waits for a key, such as `10 IF INKEY$="" THEN GO TO 10`.
 * If one place looks at the keys twice and nothing has changed between, only a key can end it.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_IDLE_H
#define PLAYER_MACHINES_SPECTRUM_IDLE_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

struct idle {
    bool found;
    uint32_t site; /* 0 for none */
    uint64_t digest;
    unsigned frames;   /* since the digest was taken */
    unsigned patience; /* frames before another place may take over */
};

void idle_poll(struct spectrum *zx, uint32_t site);

/* The program has depended on something else, such as the time. */
void idle_forget(struct spectrum *zx);
void idle_end_frame(struct spectrum *zx);

#endif
