/*
 * Tries out a ROM that the player does not know. The player sees what BASIC does only by stopping
 * at addresses in the ROM; if one of them is wrong, errors would pass unseen. So a copy of the
 * machine is given a few commands, which between them need every such address.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_PROBE_H
#define PLAYER_MACHINES_SPECTRUM_PROBE_H

struct spectrum;

/* The machine is at its first prompt. Returns what the player could not follow, or NULL. */
const char *probe_firmware(const struct spectrum *zx);

#endif
