/*
 * Makes OpenSE 3.2.1 run a program as Sinclair's ROM would, faults included. A few instructions
 * are patched in the machine's copy of the ROM; where that is not enough, the CPU stops for a mend.
 * docs/spectrum.md lists what still differs.
 */
#ifndef PLAYER_SPECTRUM_OPENSE_H
#define PLAYER_SPECTRUM_OPENSE_H

#include <stdint.h>

struct spectrum;

void opense_adapt(struct spectrum *zx);

/* Applies the mend for the address that the CPU has stopped at. */
void opense_mend(struct spectrum *zx, unsigned number);

/* Where OpenSE has the routine that Sinclair's ROM has at this address. */
uint16_t opense_entry(const struct spectrum *zx, uint16_t address);

#endif
