/*
 * The XL's memory map. The CPU sees one flat array, so a bank switch copies: the few that programs
 * make cost far less than a look-up on every access.
 *
 * Not emulated: built-in BASIC, and a 130XE's separate bank for ANTIC.
 */
#ifndef PLAYER_MACHINES_ATARI_MMU_H
#define PLAYER_MACHINES_ATARI_MMU_H

#include "player/cpu/m6502.h"
#include "player/machines/atari/addresses.h"
#include "player/machines/atari/antic.h"

#define EXTENDED_SIZE 0x10000
#define BLOCK_SIZE 0x800
#define BLOCK_COUNT (0x10000 / BLOCK_SIZE)

/* Why writes to a page go to the bus. */
#define PAGE_NOT_RAM M6502_SPARE_BIT
#define PAGE_SHARED (M6502_SPARE_BIT << 1) /* ANTIC must catch up with its reading first */

struct atari;

struct mmu {
    uint32_t shown[BLOCK_COUNT]; /* where each block of the CPU's array came from */
    uint32_t extended;           /* where a 130XE's four banks are; 0 with 64K */
    uint8_t rom[ROM_SIZE];
    uint8_t ram[0x10000]; /* up to date only where the CPU sees something else */
};

void mmu_power_on(struct atari *atari);

/* Follows a change in PORTB or the cartridge's bank. */
void mmu_remap(struct atari *atari);

bool mmu_is_ram(const struct atari *atari, uint16_t address);
bool mmu_rom_is_on(const struct atari *atari);

/* Marks pages as PAGE_SHARED, or no longer so. */
void mmu_share(struct atari *atari, struct page_range range, bool shared);

/* Only RAM changes. */
void mmu_store(struct atari *atari, uint16_t address, uint8_t value);

/* Whether or not the ROM is on. */
static inline uint16_t mmu_rom_word(const struct mmu *mmu, uint16_t address)
{
    return get_le16(&mmu->rom[address - ROM_START]);
}

#endif
