/*
 * The Sinclair ZX80. hardware/ is the board, monitor/ watches it, and firmware/ is our BASIC, which
 * needs the Z80 only for USR and the picture. This folder runs them, on that or on Sinclair's ROM.
 */
#ifndef PLAYER_MACHINES_ZX80_RUN_H
#define PLAYER_MACHINES_ZX80_RUN_H

#include "player/machines/zx80/monitor/monitor.h"

/* For `struct family`. */
struct machine *zx80_start(const struct machine_setup *setup, struct diag *diag);
void zx80_run_frame(struct machine *machine, const struct frame_output *output);

/* Runs a frame, but ends it as soon as a command or machine code starts. */
void zx80_run_editor_frame(struct zx80 *m);

#endif
