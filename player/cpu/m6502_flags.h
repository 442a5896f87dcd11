/* Between the 6502's status byte and the form in which the core keeps it. */
#ifndef PLAYER_CPU_M6502_FLAGS_H
#define PLAYER_CPU_M6502_FLAGS_H

#include "player/cpu/m6502.h"

#define RESULT_ZERO_BITS 0xFF
#define RESULT_SIGN_BITS 0x180

/* A `result` that gives N and Z apart from each other. */
static inline unsigned result_with(unsigned sign_byte, bool nonzero)
{
    return (sign_byte & M6502_NEGATIVE) << 1 | nonzero;
}

static inline unsigned result_for_flags(unsigned flags)
{
    return result_with(flags, !(flags & M6502_ZERO));
}

static inline uint8_t pack_flags(const struct m6502 *cpu, unsigned result, unsigned carry)
{
    return (uint8_t)(M6502_ALWAYS | cpu->modes | carry | (cpu->overflow ? M6502_OVERFLOW : 0) |
                     (result & RESULT_ZERO_BITS ? 0 : M6502_ZERO) |
                     (result & RESULT_SIGN_BITS ? M6502_NEGATIVE : 0));
}

#endif
