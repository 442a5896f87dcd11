/*
 * The ZX Spectrum 48K and the Timex 2068, as one block of plain data.
 *
 * Not emulated: the ZX Printer, Interface 1, ULA snow, and the 2068's cartridges. The 2068 has the
 * Spectrum's pattern of contention.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_SPECTRUM_H
#define PLAYER_MACHINES_SPECTRUM_SPECTRUM_H

#include "player/cpu/z80.h"
#include "player/machine/machine.h"
#include "player/machines/spectrum/cassette.h"
#include "player/machines/spectrum/firmware.h"
#include "player/machines/spectrum/idle.h"
#include "player/machines/spectrum/key_wait.h"
#include "player/machines/spectrum/loader.h"
#include "player/machines/spectrum/machine_code.h"
#include "player/machines/spectrum/opense.h"
#include "player/machines/spectrum/other_machines.h"
#include "player/machines/spectrum/picture.h"
#include "player/machines/spectrum/sound.h"
#include "player/machines/spectrum/stack.h"
#include "player/machines/spectrum/sysvars.h"
#include "player/machines/spectrum/timex.h"
#include "player/machines/spectrum/typist.h"
#include "player/machines/spectrum/ula.h"
#include "player/machines/spectrum/watch.h"

#define SPECTRUM_ROM_SIZE 0x4000
#define SPECTRUM_CHUNK_BITS 13   /* memory is paged, and present or not, in chunks of 8K */
#define SPECTRUM_RAM_CHUNKS 0xFC /* with 48K: a bit for each */

struct spectrum {
    struct machine machine;
    struct z80 cpu;
    uint8_t writable;  /* a bit for each chunk */
    uint8_t stop_mask; /* the CPU stops where `marks` has one of these bits */
    enum firmware_kind firmware;
    const struct frame_output *output; /* only while the machine runs */
    uint64_t frame_start;              /* in cycles since power on */

    struct picture_beam beam;
    struct speaker speaker;
    struct watch watch;
    struct idle idle;
    struct key_wait key_wait;
    struct machine_code code;
    struct stack stack;
    struct other_machines other;
    struct opense opense;
    struct typist typist;
    struct cassette cassette;
    struct loader loader;
    struct ula ula;
    struct timex timex;

    uint8_t memory[0x10000]; /* as the CPU sees it */
    uint8_t marks[0x10000];  /* see firmware.h */
    uint8_t tapes[];         /* see cassette.h */
};

enum spectrum_event {
    EVENT_FRAME,
    EVENT_STATEMENT, /* a BASIC statement is about to run; `watch` says which */
};

/* Runs to the next event. The same output must be given until the frame ends. */
enum spectrum_event spectrum_advance(struct spectrum *zx, const struct frame_output *output);

/* Runs the CPU alone, as z80_run does. The second also follows it: see machine_code.h. */
bool spectrum_run_cpu(struct spectrum *zx, uint32_t until);
bool spectrum_run_program(struct spectrum *zx, uint32_t until);

struct machine *spectrum_start(const struct machine_setup *setup, struct diag *diag);

static inline uint16_t spectrum_word(const struct spectrum *zx, uint16_t address)
{
    return zx->memory[address] | zx->memory[(uint16_t)(address + 1)] << 8;
}

static inline void spectrum_poke(struct spectrum *zx, uint16_t address, uint8_t value)
{
    if (zx->writable >> (address >> SPECTRUM_CHUNK_BITS) & 1)
        zx->memory[address] = value;
}

static inline void spectrum_poke_word(struct spectrum *zx, uint16_t address, uint16_t value)
{
    spectrum_poke(zx, address, value & 0xFF);
    spectrum_poke(zx, address + 1, value >> 8);
}

static inline void spectrum_push(struct spectrum *zx, uint16_t value)
{
    zx->cpu.sp -= 2;
    spectrum_poke_word(zx, zx->cpu.sp, value);
}

static inline uint16_t spectrum_pop(struct spectrum *zx)
{
    zx->cpu.sp += 2;
    return spectrum_word(zx, zx->cpu.sp - 2);
}

/* At the start of a routine, where it was called from. */
static inline uint16_t spectrum_return_address(const struct spectrum *zx)
{
    return spectrum_word(zx, zx->cpu.sp);
}

#endif
