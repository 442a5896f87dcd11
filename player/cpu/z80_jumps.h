/* The last jumps of a program's machine code, to show how it came to crash. */
#ifndef PLAYER_CPU_Z80_JUMPS_H
#define PLAYER_CPU_Z80_JUMPS_H

#include <stddef.h>

#include "player/cpu/z80.h"

/* Besides those of enum z80_jump. */
enum {
    JUMP_USR = Z80_INTERRUPT + 1,
    JUMP_STATEMENT, /* no jump: what is older belongs to another statement */
};

struct jump {
    uint16_t from, to;
    uint32_t kind;
};

/* It must start with a JUMP_STATEMENT. */
struct jumps {
    struct jump ring[UINT8_MAX + 1];
    uint8_t newest;
};

static inline void jumps_add(struct jumps *jumps, unsigned kind, uint16_t from, uint16_t to)
{
    jumps->ring[++jumps->newest] = (struct jump){ from, to, kind };
}

static inline struct jump jumps_last(const struct jumps *jumps)
{
    return jumps->ring[jumps->newest];
}

/* Writes a sentence with the last few of this statement, or "" if it has none. */
void jumps_describe(const struct jumps *jumps, char *text, size_t size);

#endif
