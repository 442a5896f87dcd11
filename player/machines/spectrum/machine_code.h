/*
 * Follows the program's own machine code: where it jumps, what it asks of the ROM, and whether
 * what it runs is code at all.
 *
 * Every address of RAM starts with a mark that stops the CPU there once. So each is looked at the
 * first time that it runs, and costs nothing after that.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_MACHINE_CODE_H
#define PLAYER_MACHINES_SPECTRUM_MACHINE_CODE_H

#include "player/cpu/z80_jumps.h"

struct spectrum;

struct machine_code {
    struct jumps jumps;
    uint16_t loaded_start, loaded_size; /* of the last block to be loaded, but for a program */
};

/* Each is for its place: USR, and an address that has not run before. */
void machine_code_usr(struct spectrum *zx);
void machine_code_first_run(struct spectrum *zx);

/* The CPU has just passed from the program into the ROM, or the other way. */
void machine_code_enter_rom(struct spectrum *zx);
void machine_code_leave_rom(struct spectrum *zx);

/* The program reads the ROM or a system variable. */
uint8_t machine_code_read(struct spectrum *zx, uint16_t address);

/* Puts a byte from tape into memory. */
void machine_code_load(struct spectrum *zx, uint16_t address, uint8_t value);

#endif
