/* The Atari 800XL's whole state. Cartridge, disks and a bare program follow it in memory. */
#ifndef PLAYER_MACHINES_ATARI_ATARI_H
#define PLAYER_MACHINES_ATARI_ATARI_H

#include "player/machines/atari/cartridge.h"
#include "player/machines/atari/gtia.h"
#include "player/machines/atari/keyboard.h"
#include "player/machines/atari/loader.h"
#include "player/machines/atari/mmu.h"
#include "player/machines/atari/monitor.h"
#include "player/machines/atari/outcome.h"
#include "player/machines/atari/pia.h"
#include "player/machines/atari/pokey.h"
#include "player/machines/atari/sio.h"
#include "player/machines/atari/waiting.h"

/* After a write to WSYNC. */
struct halt {
    uint64_t until;  /* the machine's cycle; 0 while the CPU runs */
    uint64_t since;  /* the CPU's */
    bool head_start; /* the next instruction had its first cycle before the halt took hold */
};

struct atari {
    struct machine machine;

    /* Where the scan line starts by the machine's clock, and starts and ends by the CPU's. */
    uint64_t line_cycle, line_time, line_end;
    uint64_t wake; /* the cycle of the next event in POKEY or on the serial bus */
    struct halt halt;

    /* What lets ANTIC and GTIA lag behind the CPU, and skip work. See bus.h. */
    struct page_range shared[2]; /* the font and the objects */
    bool shares_direct_pages;    /* pages 0 or 1, whose writes never reach the bus */
    uint64_t calm_from;          /* the first line with no change in it or the one before */

    struct gtia gtia;
    struct antic antic;
    struct m6502 cpu;
    struct pia pia;
    struct pokey pokey;

    struct keyboard keyboard;
    struct cartridge cartridge;
    struct sio sio;
    struct loader loader;
    struct monitor monitor;
    struct outcome outcome;
    struct waiting waiting;
    uint32_t palette[256];
    struct mmu mmu;
};

/* The state has no pointers; its parts name their bytes by an offset from its start. */
static inline uint8_t *atari_bytes(struct atari *atari, size_t offset)
{
    return (uint8_t *)atari + offset;
}

static inline uint16_t atari_word(const struct atari *atari, uint16_t address)
{
    return get_le16(&atari->cpu.memory[address]);
}

/* start.c */
struct machine *atari_start(const struct machine_setup *setup, struct diag *diag);

/* The same with no seed, and with any ROM taken on trust. */
struct atari *atari_switch_on(const struct machine_setup *setup, struct diag *diag);

/* frame.c */
void atari_reset(struct atari *atari);
void atari_run_frame(struct atari *atari, const struct frame_output *output);

/* screen.c */
void atari_screen(const struct atari *atari, struct screen *screen);

#endif
