/* The program as the host follows it: its statements, its instructions and its state. */
#ifndef PLAYER_MACHINES_SPECTRUM_PROGRAM_H
#define PLAYER_MACHINES_SPECTRUM_PROGRAM_H

#include "player/machines/spectrum/spectrum.h"

/* For `struct family`. */
void spectrum_read_program(const struct machine *machine, struct program *program);
void spectrum_state(const struct machine *machine, struct bytes parts[STATE_PARTS]);

/* As spectrum_run_cpu(), but an instruction at a time if the frame's tracer wants that. */
bool spectrum_run_traced(struct spectrum *zx, uint32_t until);

#endif
