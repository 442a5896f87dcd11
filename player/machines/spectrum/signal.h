/* Plays the tape into the EAR input, once loader.c has started it. */
#ifndef PLAYER_MACHINES_SPECTRUM_SIGNAL_H
#define PLAYER_MACHINES_SPECTRUM_SIGNAL_H

#include <stdbool.h>
#include <stdint.h>

struct spectrum;

bool signal_read(struct spectrum *zx, uint32_t now);

/* Call it once the clock has been wound back for the new frame. */
void signal_end_frame(struct spectrum *zx);

#endif
