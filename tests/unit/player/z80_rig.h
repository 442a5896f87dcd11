/* A Z80 with 64K of RAM, whose bus writes down every cycle. */
#ifndef TESTS_UNIT_PLAYER_Z80_RIG_H
#define TESTS_UNIT_PLAYER_Z80_RIG_H

#include <stddef.h>

#include "player/cpu/z80.h"

enum z80_cycle_kind {
    CYCLE_WAIT, /* the chance to add wait states before a memory cycle */
    CYCLE_IDLE, /* one internal T-state */
    CYCLE_FETCH,
    CYCLE_READ,
    CYCLE_WRITE,
    CYCLE_IN,
    CYCLE_OUT,
};

struct z80_cycle {
    enum z80_cycle_kind kind;
    uint32_t time; /* of its first T-state */
    uint16_t address;
    uint8_t data;
};

#define RIG_MAX_CYCLES 2048

struct z80_rig {
    struct z80 cpu;
    uint8_t memory[0x10000];
    int port_value; /* what IN reads; below 0, the high byte of the port */
    bool interrupt;
    uint8_t vector;
    int trap;           /* an address; below 0, none */
    size_t cycle_count; /* those past RIG_MAX_CYCLES are dropped */
    struct z80_cycle cycles[RIG_MAX_CYCLES];
};

struct z80_spelling {
    char text[160];
};

/* The registers, to compare and to show. */
struct z80_spelling z80_rig_spell(const struct z80 *cpu);

/* As z80_run. */
bool z80_rig_run(struct z80_rig *rig, uint32_t until);

#endif
