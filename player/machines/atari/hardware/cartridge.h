/*
 * Cartridges, as CAR files or raw dumps: standard 8K and 16K, OSS, XEGS, Williams and Atarimax.
 *
 * Not emulated: an OSS cartridge with two of its chips selected at once, and writes to flash.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_CARTRIDGE_H
#define PLAYER_MACHINES_ATARI_HARDWARE_CARTRIDGE_H

#include "player/machine/machine.h"

#define CARTRIDGE_OFF 0xFF

enum cartridge_scheme {
    CARTRIDGE_NONE,
    CARTRIDGE_PLAIN,
    CARTRIDGE_OSS_034M,
    CARTRIDGE_OSS_043M,
    CARTRIDGE_OSS_M091,
    CARTRIDGE_OSS_8K,
    CARTRIDGE_XEGS,
    CARTRIDGE_XEGS_SWITCHED, /* can turn itself off */
    CARTRIDGE_WILLIAMS,
    CARTRIDGE_ATARIMAX,
};

struct cartridge {
    enum cartridge_scheme scheme;
    uint32_t offset, size; /* of its ROM in the machine */
    uint8_t bank;          /* or CARTRIDGE_OFF */
};

bool cartridge_has_signature(struct bytes file);

/* Sets all but `offset`, and gives the part of the file that is ROM. */
bool cartridge_read(struct cartridge *cartridge, struct named_bytes file, struct bytes *rom,
                    struct diag *diag);

/* An access to $D500-$D5FF; `value` is -1 for a read. Says whether the bank changed. */
bool cartridge_access(struct cartridge *cartridge, uint8_t address, int value);

/* The offset in the machine of what the cartridge shows at an address, or 0. */
size_t cartridge_source(const struct cartridge *cartridge, unsigned address);

static inline bool cartridge_is_on(const struct cartridge *cartridge)
{
    return cartridge->scheme != CARTRIDGE_NONE && cartridge->bank != CARTRIDGE_OFF;
}

#endif
