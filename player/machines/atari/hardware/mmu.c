/*
 * The XL's memory map. The CPU sees one flat array, so a bank switch copies blocks in and out of
 * it: the few switches that programs make cost far less than a look-up on every access.
 *
 * Turning the ROM on, for example, saves each block of $C000-$FFFF to `ram`, copies the ROM over
 * it, and marks its pages so that writes go to the bus, which drops them.
 */
#include <string.h>

#include "player/machines/atari/hardware/board.h"

#define PORTB_ROM 0x01
#define PORTB_NO_BASIC 0x02
#define PORTB_BANK 0x0C
#define PORTB_MAIN_BANK 0x10
#define PORTB_NO_SELF_TEST 0x80

#define BANK_SIZE 0x4000
#define JAM_OPCODE 0x02

#define RAM_OFFSET offsetof(struct atari, mmu.ram)
#define ROM_OFFSET offsetof(struct atari, mmu.rom)

void mmu_power_on(struct atari *atari)
{
    for (uint32_t block = 0; block < BLOCK_COUNT; block++)
        atari->mmu.shown[block] = (uint32_t)RAM_OFFSET + block * BLOCK_SIZE;

    /* Data reads of the chips go to the bus; these bytes stop a program that jumps there. */
    memset(&atari->cpu.memory[GTIA_BASE], JAM_OPCODE, CHIPS_END - GTIA_BASE);
    memset(&atari->cpu.pages[GTIA_BASE >> 8],
           M6502_BUS_READS | M6502_BUS_WRITES | PAGE_NOT_RAM | M6502_FIRMWARE,
           (CHIPS_END - GTIA_BASE) >> 8);
}

bool mmu_is_ram(const struct atari *atari, uint16_t address)
{
    return !(atari->cpu.pages[address >> 8] & PAGE_NOT_RAM);
}

bool mmu_rom_is_on(const struct atari *atari)
{
    return !mmu_is_ram(atari, ROM_START);
}

void mmu_store(struct atari *atari, uint16_t address, uint8_t value)
{
    if (mmu_is_ram(atari, address))
        atari->cpu.memory[address] = value;
}

static void set_page(uint8_t *page, unsigned kind)
{
    *page = (uint8_t)((kind & ~M6502_BUS_WRITES) |
                      (kind & (PAGE_NOT_RAM | PAGE_SHARED) ? M6502_BUS_WRITES : 0));
}

void mmu_share(struct atari *atari, struct page_range range, bool shared)
{
    uint8_t *pages = &atari->cpu.pages[range.first];

    for (unsigned i = 0; i < range.count; i++)
        set_page(&pages[i], (pages[i] & ~PAGE_SHARED) | (shared ? PAGE_SHARED : 0));
}

static void show(struct atari *atari, unsigned address, size_t source, uint8_t kind)
{
    uint32_t *shown = &atari->mmu.shown[address / BLOCK_SIZE];
    uint8_t *pages = &atari->cpu.pages[address >> 8];

    if (*shown == source)
        return;
    if (mmu_is_ram(atari, (uint16_t)address))
        memcpy(atari_bytes(atari, *shown), &atari->cpu.memory[address], BLOCK_SIZE);
    memcpy(&atari->cpu.memory[address], atari_bytes(atari, source), BLOCK_SIZE);
    *shown = (uint32_t)source;
    for (unsigned i = 0; i < BLOCK_SIZE >> 8; i++)
        set_page(&pages[i], (pages[i] & (M6502_WATCHED | PAGE_SHARED)) | kind);
}

static void remap_block(struct atari *atari, unsigned address, unsigned portb)
{
    const uint8_t firmware = PAGE_NOT_RAM | M6502_FIRMWARE;
    bool in_window = address >= EXTENDED_WINDOW && address < CARTRIDGE_WINDOW;
    size_t cartridge = cartridge_source(&atari->cartridge, address);

    if (address >= ROM_START && (portb & PORTB_ROM))
        show(atari, address, ROM_OFFSET + address - ROM_START, firmware);
    else if (cartridge != 0)
        show(atari, address, cartridge, PAGE_NOT_RAM);
    else if (is_slot_address(address) && atari->mmu.basic != 0 && !(portb & PORTB_NO_BASIC))
        show(atari, address, atari->mmu.basic + address - CARTRIDGE_UPPER_HALF,
             PAGE_NOT_RAM | M6502_BUS_READS);
    else if (address == SELF_TEST_WINDOW && (portb & PORTB_ROM) && !(portb & PORTB_NO_SELF_TEST))
        show(atari, address, ROM_OFFSET + GTIA_BASE - ROM_START, firmware);
    else if (in_window && atari->mmu.extended != 0 && !(portb & PORTB_MAIN_BANK))
        show(atari, address,
             atari->mmu.extended + (portb & PORTB_BANK) / 4 * BANK_SIZE + address % BANK_SIZE, 0);
    else
        show(atari, address, RAM_OFFSET + address, 0);
}

void mmu_remap(struct atari *atari)
{
    unsigned portb = pia_pins(&atari->pia, PIA_B);

    for (unsigned address = EXTENDED_WINDOW; address <= 0xFFFF; address += BLOCK_SIZE)
        if (address != GTIA_BASE)
            remap_block(atari, address, portb);
}
