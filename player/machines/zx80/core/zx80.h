/*
 * The Sinclair ZX80: a Z80 at 3.25 MHz, 4K of ROM, 1K to 16K of RAM and a few gates. It runs the
 * original ROM (../original.c), or our BASIC in C (../firmware/), which needs the Z80 only for USR.
 * This folder is what lies under both, and includes neither.
 *
 * Not emulated: the 8K ROM, add-ons, and the buzz that the picture makes in a tape recorder.
 */
#ifndef PLAYER_MACHINES_ZX80_CORE_ZX80_H
#define PLAYER_MACHINES_ZX80_CORE_ZX80_H

#include "common/charset/zx80.h"
#include "common/zx80/memory.h"
#include "player/cpu/z80_jumps.h"
#include "player/machines/zx80/core/keyboard.h"
#include "player/machines/zx80/core/tv.h"
#include "player/machines/zx80/core/typist.h"

#define ZX80_FONT 0x0E00
#define ZX80_DISPLAY_ECHO 0x8000 /* from here up, the circuit draws what the CPU fetches */

/* What the firmware is at, whichever it is. watch.h keeps this. */
struct zx80_watch {
    enum activity activity; /* never WANTS_LINE, which follows from the rest */
    bool is_interpreting;   /* not editing or reporting, so what it prints is the program's */
    bool started_itself;    /* machine code that has no line, and may own the system variables */
    bool is_waiting;        /* for a key */
    int report;             /* on its way to the screen, or there; else -1 */
    int line;               /* of that report */
    uint16_t last_line;     /* to start running */
    uint8_t statement;      /* in it: 1, and one more after each THEN that was taken */
    int32_t address;        /* of a crash */
    char message[120];

    /* Machine code that polls the keys and changes nothing is waiting too. */
    uint32_t memory_sum;
    unsigned idle_frames;
    bool has_waited;
};

struct zx80 {
    struct machine base; /* its `cycles` is the time at which the CPU's clock was 0 */
    struct z80 cpu;
    uint16_t ram_mask;
    bool is_pal, has_original_rom;
    bool in_program; /* running machine code in RAM, not the firmware */
    uint16_t cursor; /* our firmware's CH_ADD, kept here between PEEKs for speed */

    uint64_t keys; /* held by the host */
    struct zx80_typist typist;
    struct zx80_watch watch;

    uint8_t ram[ZX80_MAX_RAM];
    uint8_t rom[ZX80_ROM_SIZE];
    bool traps[ZX80_ROM_SIZE]; /* where the CPU stops for the firmware */

    /* What LOAD finds: the media, and after a SAVE what that wrote. */
    uint8_t tape[ZX80_MAX_RAM];
    size_t tape_len;
    bool has_saved;

    struct tv tv;
    struct jumps jumps;

    /* Lent by the host, and NULL between its calls. */
    struct buf *printed;
    struct tracer *tracer;
};

/* ROM answers while A14 is low and RAM while it is high. Both repeat, and A15 is ignored. */
static inline uint8_t zx80_peek(const struct zx80 *m, unsigned address)
{
    return (address & ZX80_RAM) != 0 ? m->ram[address & m->ram_mask]
                                     : m->rom[address % ZX80_ROM_SIZE];
}

static inline void zx80_poke(struct zx80 *m, unsigned address, unsigned value)
{
    if ((address & ZX80_RAM) != 0)
        m->ram[address & m->ram_mask] = (uint8_t)value;
}

static inline uint16_t zx80_peek_word(const struct zx80 *m, unsigned address)
{
    return (uint16_t)(zx80_peek(m, address) | zx80_peek(m, address + 1) << 8);
}

static inline void zx80_poke_word(struct zx80 *m, unsigned address, unsigned value)
{
    zx80_poke(m, address, value);
    zx80_poke(m, address + 1, value >> 8);
}

/* The system variables, which lie in the first kilobyte and so need no decoding. */
static inline uint8_t zx80_byte(const struct zx80 *m, enum zx80_address variable)
{
    return m->ram[variable - ZX80_RAM];
}

static inline uint16_t zx80_word(const struct zx80 *m, enum zx80_address variable)
{
    return get_le16(&m->ram[variable - ZX80_RAM]);
}

static inline void zx80_set_byte(struct zx80 *m, enum zx80_address variable, unsigned value)
{
    m->ram[variable - ZX80_RAM] = (uint8_t)value;
}

static inline void zx80_set_word(struct zx80 *m, enum zx80_address variable, unsigned value)
{
    put_le16(&m->ram[variable - ZX80_RAM], value);
}

static inline bool zx80_is_in_input(const struct zx80 *m)
{
    return (zx80_byte(m, ZX80_FLAGX) & ZX80_FLAGX_INPUT) != 0;
}

static inline uint64_t zx80_now(const struct zx80 *m)
{
    return m->base.cycles + m->cpu.clock;
}

#endif
