/*
 * Our own 4K BASIC. It is C, but keeps the program, variables, screen and stack in the machine's
 * RAM just where the original does, and takes as long. The Z80's PC says what it does next, so
 * machine code can call it and return to it. It tells the monitor what it is doing.
 *
 * Not there: the original's code. Of its addresses only those in entries.c can be called, and only
 * the key table and the font can be read.
 */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_FIRMWARE_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_FIRMWARE_H

#include "player/machines/zx80/monitor/monitor.h"

/* Fills the ROM and the traps, and readies the CPU to power on. */
void zx80_firmware_install(struct zx80 *m);

/* Does what is due at PC, which is in the ROM, and may go on until the clock reaches `until`. */
void zx80_firmware_step(struct zx80 *m, uint32_t until);

/* Some games take ROM bytes for random numbers. Having every value also ends every search. */
void zx80_fill_with_noise(uint8_t *rom, size_t size);

#endif
