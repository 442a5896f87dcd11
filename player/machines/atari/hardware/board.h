/*
 * The hardware of an Atari 800XL. Each chip has its own files, and the board wires them together.
 * This folder knows nothing of an operating system, and passes no judgement on a program.
 *
 * Not emulated: a 130XE's separate bank for ANTIC, and the parallel bus.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_BOARD_H
#define PLAYER_MACHINES_ATARI_HARDWARE_BOARD_H

#include "player/cpu/m6502.h"
#include "player/machines/atari/hardware/cartridge.h"
#include "player/machines/atari/hardware/gtia.h"
#include "player/machines/atari/hardware/keyboard.h"
#include "player/machines/atari/hardware/pia.h"
#include "player/machines/atari/hardware/pokey.h"
#include "player/machines/atari/hardware/sio.h"

#define ROM_SIZE 0x4000
#define BASIC_ROM_SIZE 0x2000
#define EXTENDED_SIZE 0x10000

#define PICTURE_WIDTH (2 * (PICTURE_RIGHT - PICTURE_LEFT))
#define PICTURE_HEIGHT (VERTICAL_BLANK_LINE - FIRST_DISPLAY_LINE)

enum atari_address {
    EXTENDED_WINDOW = 0x4000,
    SELF_TEST_WINDOW = 0x5000,
    CARTRIDGE_WINDOW = 0x8000,
    CARTRIDGE_UPPER_HALF = 0xA000, /* all that an 8K one has */
    ROM_START = 0xC000,

    GTIA_BASE = 0xD000,
    POKEY_BASE = 0xD200,
    PIA_BASE = 0xD300,
    ANTIC_BASE = 0xD400,
    CARTRIDGE_CONTROL = 0xD500,
    CHIPS_END = 0xD800,
};

#define BLOCK_SIZE 0x800
#define BLOCK_COUNT (0x10000 / BLOCK_SIZE)

/* Why writes to a page go to the bus. */
#define PAGE_NOT_RAM M6502_SPARE_BIT
#define PAGE_SHARED (M6502_SPARE_BIT << 1) /* ANTIC must catch up with its reading first */

struct mmu {
    uint32_t shown[BLOCK_COUNT]; /* where each block of the CPU's array came from */
    uint32_t extended;           /* where a 130XE's four banks are; 0 with 64K */
    uint32_t basic;              /* where built-in BASIC's ROM is; 0 if none is fitted */
    uint8_t rom[ROM_SIZE];
    uint8_t ram[0x10000]; /* up to date only where the CPU sees something else */
};

/* After a write to WSYNC. */
struct wsync_halt {
    uint64_t until;  /* the machine's cycle; 0 while the CPU runs */
    uint64_t since;  /* the CPU's */
    bool head_start; /* the next instruction had its first cycle before the halt took hold */
};

/* A parked CPU runs interrupt handlers, and nothing else. */
enum parking {
    NOT_PARKED,
    PARKED_FOR_FRAME,
    PARKED_FOR_GOOD,
};

/* Stands for code that is not run: at this address the CPU works for so many of its own cycles. */
struct busy_cpu {
    uint32_t cycles;
    uint16_t at;
};

/* Extended RAM, BASIC, a cartridge and disks follow it in the same allocation. */
struct atari {
    struct machine machine;

    /* Where the scan line starts by the machine's clock, and starts and ends by the CPU's. */
    uint64_t line_cycle, line_time, line_end;
    uint64_t wake; /* the cycle of the next event in POKEY or on the serial bus */
    struct wsync_halt halt;
    enum parking parking;
    uint16_t parked_at;
    struct busy_cpu busy;
    bool runs_basic; /* a tracer then wants statements, and the slot's code is firmware to it */

    /* What lets ANTIC and GTIA lag behind the CPU, and skip work. */
    struct page_range shared[2]; /* the font and the objects */
    bool shares_direct_pages;    /* pages 0 or 1, whose writes never reach the bus */
    uint64_t calm_from;          /* the first line with no change in it or the one before */

    struct gtia gtia;
    struct antic antic;
    struct m6502 cpu;
    struct pia pia;
    struct pokey pokey;

    struct atari_keyboard keyboard;
    struct cartridge cartridge;
    struct sio sio;
    uint32_t palette[256];
    struct mmu mmu;
};

/* The board tells it what the CPU does in a frame. */
struct atari_observer {
    /* The CPU has stopped, for another reason than a pause. `tracer` is the frame's, or NULL. */
    void (*stopped)(struct atari *atari, enum m6502_stop stop, struct tracer *tracer);

    /* It reads a signal, KBCODE, SKSTAT, built-in BASIC, or RAM that was marked M6502_BUS_READS. */
    void (*reads)(struct atari *atari, uint16_t address);
};

/* The media must be in place. Call atari_reset() next. */
void atari_power_on(struct atari *atari, const uint8_t rom[ROM_SIZE], bool pal);
void atari_reset(struct atari *atari);
void atari_run_frame(struct atari *atari, const struct frame_output *output,
                     const struct atari_observer *observer);

/* The machine's cycle at which the CPU stands. */
uint64_t atari_now(const struct atari *atari);

/* Accesses from outside the machine. A peek has no side effects. */
uint8_t atari_peek(const struct atari *atari, uint16_t address);
void atari_poke(struct atari *atari, uint16_t address, uint8_t value);

/* Stores bytes in whatever RAM is at their addresses. No chip sees them. */
void atari_store(struct atari *atari, uint16_t address, struct bytes bytes);

static inline void atari_park(struct atari *atari, enum parking parking)
{
    atari->parking = parking;
    atari->parked_at = atari->cpu.pc;
}

/* The state has no pointers; its parts name their bytes by an offset from its start. */
static inline uint8_t *atari_bytes(struct atari *atari, size_t offset)
{
    return (uint8_t *)atari + offset;
}

static inline uint16_t atari_word(const struct atari *atari, uint16_t address)
{
    return get_le16(&atari->cpu.memory[address]);
}

static inline bool is_chip_address(unsigned address)
{
    return address >= GTIA_BASE && address < CHIPS_END;
}

static inline bool is_slot_address(unsigned address)
{
    return address >= CARTRIDGE_UPPER_HALF && address < ROM_START;
}

/* mmu.c */

void mmu_power_on(struct atari *atari);

/* Follows a change in PORTB or the cartridge's bank. */
void mmu_remap(struct atari *atari);

bool mmu_is_ram(const struct atari *atari, uint16_t address);
bool mmu_rom_is_on(const struct atari *atari);

/* Marks pages as PAGE_SHARED, or no longer so. */
void mmu_share(struct atari *atari, struct page_range range, bool shared);

/* Does nothing where there is no RAM. */
void mmu_store(struct atari *atari, uint16_t address, uint8_t value);

/* Reads the ROM, whether or not it is switched on. */
static inline uint16_t mmu_rom_word(const struct mmu *mmu, uint16_t address)
{
    return get_le16(&mmu->rom[address - ROM_START]);
}

#endif
