/* Our Atari XL operating system: a ROM image for $C000-$FFFF, assembled from this folder. */
#ifndef PLAYER_MACHINES_ATARI_OS_ROM_H
#define PLAYER_MACHINES_ATARI_OS_ROM_H

#include <stddef.h>

extern const unsigned char player_machines_atari_os_rom[];
extern const size_t player_machines_atari_os_rom_size;

/*
 * Where rom.cfg puts the list of the addresses to which a program may JSR or JMP. One that goes
 * anywhere else expects the insides of Atari's. The filler after the list is no ROM address.
 */
#define ATARI_OS_ENTRIES 0xD600

#endif
