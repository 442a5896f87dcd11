/* Running a program, line by line. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_INTERPRETER_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_INTERPRETER_H

#include "player/machines/zx80/firmware/basic.h"

/* Goes on from any place between PLACE_STATEMENT and PLACE_NEXT_LINE, until it leaves them. */
void zx80_interpret(struct zx80 *m, uint32_t until);

/* PLACE_REPORT. */
void zx80_show_report(struct zx80 *m);

#endif
