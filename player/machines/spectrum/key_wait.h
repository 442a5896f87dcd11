/*
 * Finds machine code that waits for a key, however it looks: at port 254, at LAST_K, FLAGS or
 * KSTATE, or through the ROM's routines.
 *
 * If the registers and memory are the same at two looks, only a key can end the loop, and that is
 * known within a few frames. But many loops count as they wait, for a random number or a blinking
 * cursor. If such a loop has looked for two seconds, in silence and with the picture still or
 * blinking, a copy of the machine runs ahead to see whether it would give up within a minute.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_KEY_WAIT_H
#define PLAYER_MACHINES_SPECTRUM_KEY_WAIT_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

/* What lasts from one loop to the next. */
struct key_lookahead {
    uint16_t first_site, last_site; /* of the last loop that did not give up; or 0 */
    unsigned rest, interval;        /* in frames; they grow, as running ahead is costly */
    bool is_copy;
};

struct key_wait {
    unsigned looks;    /* in this frame */
    bool beyond_break; /* one of them could see other keys than BREAK */
    unsigned unlooked; /* frames since the last */

    /* For the loop that changes nothing. */
    bool repeats;
    bool sampling;              /* the CPU is to stop after this instruction */
    unsigned rest;              /* frames before the next comparison */
    unsigned interval;          /* the last such rest; it grows while the program is busy */
    unsigned tries;             /* looks left at which to find the same registers */
    uint64_t registers, memory; /* digests */

    /* For the loop that counts. */
    unsigned still_frames;
    unsigned settled_frames; /* with a look, since a key was last down */
    uint64_t pictures[2];
    uint16_t site; /* of the last look to be sampled */
    bool gives_up;
    struct key_lookahead ahead;
};

/* The program reads a system variable, or the port with this high byte. */
void key_wait_read(struct spectrum *zx, uint16_t address);
void key_wait_port(struct spectrum *zx, uint8_t rows);

/* It has called one of the ROM's routines for the keys, and the CPU has stopped there. */
void key_wait_call(struct spectrum *zx);

/* The CPU has stopped as `sampling` asked. */
void key_wait_sample(struct spectrum *zx);

void key_wait_end_frame(struct spectrum *zx);
bool key_wait_found(const struct spectrum *zx);

#endif
