/*
 * Our own 8K BASIC. It is C, but keeps the program, screen, variables and stacks in the machine's
 * RAM just where the original does, and takes as long. The Z80's PC says what it does next, so
 * machine code can call it and return to it. It tells the monitor what it is doing.
 *
 * Not there: the original's code. Of its addresses only those in entries.c can be called, and only
 * the key table and the font can be read. It keeps the display's time, but makes no video signal.
 */
#ifndef PLAYER_MACHINES_ZX81_FIRMWARE_FIRMWARE_H
#define PLAYER_MACHINES_ZX81_FIRMWARE_FIRMWARE_H

#include "player/machines/zx81/monitor/monitor.h"

/* For `struct zx80_model`. */
void zx81_firmware_install(struct zx80 *base);
void zx81_firmware_step(struct zx80 *base, uint32_t until);

#endif
