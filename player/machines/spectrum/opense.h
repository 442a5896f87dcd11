/*
 * Makes OpenSE 3.2.1 run a program as Sinclair's ROM would, faults included. A few instructions
 * are patched in the machine's copy of the ROM; where that is not enough, the CPU stops for a mend.
 * docs/spectrum.md lists what still differs.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_OPENSE_H
#define PLAYER_MACHINES_SPECTRUM_OPENSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct spectrum;

/* The ways in which a program relies on Sinclair's bytes, the gravest last. */
enum reliance {
    RELIES_NOT,
    RELIES_BY_READ,
    RELIES_BY_CALL,
};

/* The gravest use so far of a part of OpenSE that is not known to be like Sinclair's. */
struct opense {
    enum reliance reliance;
    uint16_t address;
};

void opense_adapt(struct spectrum *zx);

/* Applies the mend for the address that the CPU has stopped at. */
void opense_mend(struct spectrum *zx, unsigned number);

/*
 * A program calls or reads an address of Sinclair's ROM, or an interrupt is about to go to
 * `target`. Each returns the address to use in this firmware.
 */
uint16_t opense_entry(struct spectrum *zx, uint16_t address);
uint16_t opense_read(struct spectrum *zx, uint16_t address);
uint16_t opense_interrupt(const struct spectrum *zx, uint16_t target);

/* Whether the program has relied on what OpenSE may lack; and on what, with what to do. */
bool opense_doubt(const struct spectrum *zx, char *text, size_t size);

/* The same, for the note to a BASIC error: only a call can have caused that. */
void opense_hint(const struct spectrum *zx, char *text, size_t size);

#endif
