/* Our Atari XL operating system: a ROM image for $C000-$FFFF, assembled from this folder. */
#ifndef PLAYER_ATARI_OS_ROM_H
#define PLAYER_ATARI_OS_ROM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

extern const unsigned char player_atari_os_rom[];
extern const size_t player_atari_os_rom_size;

/* Whether a program may JSR or JMP to this address in our ROM. One that goes anywhere else
 * expects the insides of Atari's. */
bool atari_os_is_entry(uint16_t address);

#endif
