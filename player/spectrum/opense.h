/*
 * Makes OpenSE 3.2.1 run a program as Sinclair's ROM would, faults included. The ROM is left as
 * it is: the CPU stops at a few addresses, where a mend changes registers or memory.
 * docs/spectrum.md lists what still differs.
 */
#ifndef PLAYER_SPECTRUM_OPENSE_H
#define PLAYER_SPECTRUM_OPENSE_H

struct spectrum;

void opense_mark_mends(struct spectrum *zx);

/* Applies the mend for the address that the CPU has stopped at. */
void opense_mend(struct spectrum *zx, unsigned number);

#endif
