/* What the machines with a Z80 share in serving a tracer. */
#ifndef PLAYER_MACHINE_Z80_TRACE_H
#define PLAYER_MACHINE_Z80_TRACE_H

#include "player/cpu/z80.h"
#include "player/machine/machine.h"

static inline bool tracer_wants_instructions(const struct tracer *tracer)
{
    return tracer != NULL && tracer->instruction != NULL;
}

/* Tells of the one step that led from `before` to `after`. `opcode` is the byte that was at PC. */
static inline void z80_trace(struct tracer *tracer, const struct z80 *before,
                             const struct z80 *after, uint8_t opcode, bool is_firmware)
{
    bool is_interrupted = before->iff1 && !after->iff1 && after->sp != before->sp;
    /* A trap stops the CPU before its instruction, and a halted CPU has none. */
    if (!is_interrupted && (before->halted || after->clock == before->clock))
        return;
    bool is_conditional = z80_is_conditional(opcode);
    tracer->instruction(tracer,
                        (struct instruction){ before->pc, before->sp, is_interrupted, is_firmware,
                                              is_conditional, .may_read = !is_conditional });
}

/* For `state`: all but R, which only counts. */
static inline struct bytes z80_registers(const struct z80 *cpu)
{
    return (struct bytes){ (const uint8_t *)cpu + offsetof(struct z80, pc),
                           offsetof(struct z80, r) - offsetof(struct z80, pc) };
}

#endif
