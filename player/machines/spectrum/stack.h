/*
 * Notices when LOAD writes over the Z80's stack. That alone is no fault: some tapes start
 * themselves so, and a copy of all memory brings its own stack. It is named if things then go
 * wrong, and it is a crash if control never comes back to any program.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_STACK_H
#define PLAYER_MACHINES_SPECTRUM_STACK_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

struct stack {
    char cause[64];  /* "" unless it is overwritten */
    bool lost;       /* and neither a statement nor machine code has run since */
    bool is_image;   /* the system variables came with it */
    unsigned frames; /* since then */
};

/* A block of `size` bytes is about to be loaded at `start`. */
void stack_check_load(struct spectrum *zx, uint16_t start, const uint8_t *bytes, unsigned size);

bool stack_is_overwritten(const struct spectrum *zx);

/* A statement starts; BASIC ends with no error; a frame ends. */
void stack_statement(struct spectrum *zx);
void stack_clean_end(struct spectrum *zx);
void stack_end_frame(struct spectrum *zx);

#endif
