/* Says how a program crashed, and whether that was its own fault. */
#ifndef PLAYER_MACHINES_SPECTRUM_CRASH_H
#define PLAYER_MACHINES_SPECTRUM_CRASH_H

#include "player/machine/machine.h"

struct spectrum;

/* Ends the program, unless it is over already. `address` is the Z80's. */
PRINTF_LIKE(3, 4)
void crash_at(struct spectrum *zx, uint16_t address, const char *format, ...);

/* The CPU is about to run something that is no code, such as "the screen". */
void crash_into(struct spectrum *zx, const char *what);

/* For PLACE_RESET and PLACE_NEW. */
void crash_reset(struct spectrum *zx);

/* Whether something other than the program may be to blame if it goes wrong; and what. */
bool crash_doubt(const struct spectrum *zx, char *text, size_t size);

/* The same, and ends the program as beyond this machine if so. `fault` is what went wrong. */
bool crash_excuse(struct spectrum *zx, const char *fault);

/* Notes the last few jumps of this statement's machine code, if it has any. */
void crash_note_jumps(struct spectrum *zx);

#endif
