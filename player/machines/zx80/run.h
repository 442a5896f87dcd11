/*
 * The Sinclair ZX80. hardware/ is the board, monitor/ watches it, and firmware/ is our BASIC, which
 * needs the Z80 only for USR and the picture. This folder runs them, on that or on Sinclair's ROM.
 */
#ifndef PLAYER_MACHINES_ZX80_RUN_H
#define PLAYER_MACHINES_ZX80_RUN_H

#include "player/machines/zx80/monitor/monitor.h"

/* For `struct family`. All but the first serve the ZX81 too. */
struct machine *zx80_start(const struct machine_setup *setup, struct diag *diag);
void zx80_run_frame(struct machine *machine, const struct frame_output *output);
uint8_t zx80_family_peek(const struct machine *machine, uint16_t address);
void zx80_family_poke(struct machine *machine, uint16_t address, uint8_t value);
bool zx80_is_typing(const struct machine *machine);
bool zx80_saved(const struct machine *machine, struct buf *file);

/* Runs a frame, but ends it as soon as a command or machine code starts, or a ZX81 has loaded. */
void zx80_run_editor_frame(struct zx80 *m);

/* power.c */

bool zx80_check_setup(const struct zx80_model *model, const struct machine_setup *setup,
                      unsigned ram_kb, struct diag *diag);
bool zx80_check_size(const struct zx80_model *model, const char *name, size_t size, size_t limit,
                     unsigned ram_kb, struct diag *diag);
void zx80_report_hang(const struct zx80_model *model, const struct machine_setup *setup,
                      struct diag *diag);

/* Whether the player can follow a run of INPUT A, PRINT A and IF A THEN RETURN, as lines 1 to 3. */
bool zx80_passes_probes(struct zx80 *m);
void zx80_report_strange_rom(const struct zx80_model *model, const struct machine_setup *setup,
                             struct diag *diag);

/* `size` is that of the whole machine, which starts with a struct zx80. */
struct zx80 *zx80_switch_on(const struct zx80_model *model, size_t size,
                            const struct machine_setup *setup, unsigned ram_kb);

/* Leaves NEWLINE about to be pressed. False if the firmware does not ask for the keys. */
bool zx80_type_command(struct zx80 *m, const char *keys);

/* Runs until that command starts, or for a minute. */
void zx80_await_command(struct zx80 *m);

#endif
