/*
 * Types one character so that the program reads it exactly once, however and whenever it reads.
 * Nothing is pressed until the program asks for a key.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_TYPIST_H
#define PLAYER_MACHINES_SPECTRUM_TYPIST_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

#define TYPIST_SITES 32

struct typist {
    bool pending; /* `code` has yet to be asked for */
    uint8_t code;
    uint64_t keys;        /* held down for it */
    uint8_t frames;       /* since they went down or came up */
    uint8_t quiet_frames; /* since the program last looked */
    bool flag_is_read;    /* machine code looks at FLAGS for the key, and will clear it there */

    /* The places in the program that have looked since then. */
    uint8_t site_count;
    uint32_t sites[TYPIST_SITES];
};

void typist_start(struct spectrum *zx, uint8_t code);
bool typist_is_busy(const struct spectrum *zx);

/* The firmware waits for LAST_K. */
void typist_serve(struct spectrum *zx);

/* The firmware waits for the key matrix, or for its interrupt to see a key there. */
void typist_wait(struct spectrum *zx);

/* A place in a BASIC program looks at the matrix. */
void typist_poll(struct spectrum *zx, uint32_t site);

/* Something looks that may need a few frames to see a key: machine code, or PEEK. */
void typist_poll_slowly(struct spectrum *zx);

void typist_end_frame(struct spectrum *zx);

#endif
