#include "player/atari/os/rom.h"

enum {
    ROM_START = 0xC000,
    ENTRIES_START = 0xD600, /* see rom.cfg; the filler after the list is no ROM address */
};

bool atari_os_is_entry(uint16_t address)
{
    for (const unsigned char *word = &player_atari_os_rom[ENTRIES_START - ROM_START];; word += 2) {
        unsigned entry = word[0] | (unsigned)word[1] << 8;
        if (entry < ROM_START)
            return false;
        if (entry == address)
            return true;
    }
}
