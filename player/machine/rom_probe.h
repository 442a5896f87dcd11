/*
 * Tries out a ROM that the player does not know. The player sees what BASIC does only by stopping
 * at addresses in the ROM; if one of them is wrong, errors would pass unseen. So a copy of the
 * machine is given a few commands, and must be seen to do what they ask.
 */
#ifndef PLAYER_MACHINE_ROM_PROBE_H
#define PLAYER_MACHINE_ROM_PROBE_H

#include "player/machine/machine.h"

/* Texts are in the charset's spelling. Each probe must end in another state than it starts in. */
struct rom_probe {
    const char *subject, *typed;
    enum activity activity;
    const char *code, *printed;
    int line, statement; /* a statement of -1 matches any */
};

/* Runs the probes in turn. Returns the subject of the first that fails, or NULL. */
const char *rom_probe(const struct machine *machine, const struct rom_probe *probes, size_t count);

#endif
