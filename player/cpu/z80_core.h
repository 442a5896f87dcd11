/*
 * The Z80, compiled into each machine around that machine's bus, so that no access costs a call.
 * In one file of its own, a machine writes:
 *
 *     typedef struct my_machine z80_bus;
 *     #define Z80_CONTENDED              (only if its memory has wait states)
 *     #define Z80_FOLLOWED               (only if it wants to hear of each jump)
 *     #define Z80_NMI                    (only if that pin is wired)
 *     #define Z80_REFRESHED              (only if it wants R with each fetch)
 *     #include "player/cpu/z80_core.h"
 *
 * then defines the bus_ functions that z80_bus.h declares, and calls z80_run from one
 * function, marked Z80_HOST.
 */
#ifndef PLAYER_CPU_Z80_CORE_H
#define PLAYER_CPU_Z80_CORE_H

#include "player/cpu/z80_opcodes.h"

#define Z80_HALT 0x76

/* A count of fetches that a run never reaches. */
#define Z80_LONG_AGO 0x80000000U

Z80_INLINE struct z80_run z80_begin(struct z80 *cpu, z80_bus *bus)
{
    return (struct z80_run){
        .cpu = cpu,
        .bus = bus,
        .clock = cpu->clock,
        .pc = cpu->pc,
        .sp = cpu->sp,
        .bc = cpu->bc,
        .de = cpu->de,
        .hl = cpu->hl,
        .a = cpu->a,
        .f = cpu->f,
        .flags_set_at = cpu->flags_fresh ? 0 : Z80_LONG_AGO,
        .ei_at = cpu->after_ei ? 0 : Z80_LONG_AGO,
        .ld_a_ir_at = cpu->after_ld_a_ir ? 0 : Z80_LONG_AGO,
    };
}

Z80_INLINE void z80_end(const struct z80_run *z)
{
    struct z80 *cpu = z->cpu;
    cpu->clock = z->clock;
    cpu->pc = cpu->trap_pc = z->pc;
    cpu->sp = z->sp;
    cpu->bc = z->bc;
    cpu->de = z->de;
    cpu->hl = z->hl;
    cpu->a = z->a;
    cpu->f = z->f;
    cpu->r = z80_get_r(z);
    cpu->flags_fresh = z->flags_set_at == z->fetches;
    cpu->after_ei = z->ei_at == z->fetches;
    cpu->after_ld_a_ir = z->ld_a_ir_at == z->fetches;
}

Z80_INLINE bool z80_is_interrupted(struct z80_run *z)
{
    return bus_nmi(z->bus, z->clock) || (bus_interrupt(z->bus, z->clock, z80_refreshed(z)) &&
                                         z->cpu->iff1 && z->ei_at != z->fetches);
}

/* IFF2 keeps whether interrupts were on, for RETN. */
Z80_INLINE void z80_take_nmi(struct z80_run *z)
{
    z->clock = bus_acknowledge_nmi(z->bus, z->clock) + 5;
    z->cpu->iff1 = z->cpu->halted = false;
    z->fetches++;
    z80_push(z, z->pc);
    z80_go(z, Z80_INTERRUPT, 0, Z80_NMI_ADDRESS);
    z->cpu->wz = z->pc;
}

Z80_INLINE void z80_take_interrupt(struct z80_run *z)
{
    struct z80 *cpu = z->cpu;
    if (z->ld_a_ir_at == z->fetches)
        z->f &= ~Z80_PV;
    cpu->iff1 = cpu->iff2 = cpu->halted = false;
    uint8_t data = bus_acknowledge(z->bus, z->clock);
    z->fetches++;
    z->clock += 7;
    z80_push(z, z->pc);
    if (cpu->interrupt_mode == 2)
        z80_go(z, Z80_INTERRUPT, 0, z80_read_word(z, cpu->i << 8 | data));
    else
        z80_go(z, Z80_INTERRUPT, 0, cpu->interrupt_mode == 1 ? 0x38 : data & 0x38);
    cpu->wz = z->pc;
}

/* A halted CPU goes on with M1 cycles, and ignores what they fetch. False if time ran out. */
Z80_INLINE bool z80_await_interrupt(struct z80_run *z, uint32_t until)
{
    for (; z->clock < until; z->fetches++) {
        if (z80_is_interrupted(z))
            return true;
        z80_wait(z, z->pc);
        z->clock += 4;
    }
    return false;
}

/*
 * Runs until the clock reaches `until`, finishing the instruction in hand; or returns true early,
 * where bus_traps asks. The caller may then change any state. If it leaves PC alone, the next call
 * starts with that instruction, so a trap fires once each time that its instruction runs.
 */
Z80_INLINE bool z80_run(struct z80 *cpu, z80_bus *bus, uint32_t until)
{
    struct z80_run run = z80_begin(cpu, bus), *z = &run;
    bool resuming = cpu->trapped && cpu->trap_pc == cpu->pc;
    uint8_t opcode = cpu->prefix;
    cpu->trapped = false;
    cpu->prefix = 0;

    /* Labels, because every test that a loop would add here is paid on each instruction. */
    if (opcode != 0)
        goto execute;
    if (resuming)
        goto fetch;
    if (cpu->halted)
        goto halted;
next:
    if (Z80_RARELY(z->clock >= until))
        goto done;
    if (Z80_RARELY(z80_is_interrupted(z))) {
    interrupt:
        if (bus_nmi(bus, z->clock))
            z80_take_nmi(z);
        else
            z80_take_interrupt(z);
        goto next;
    }
    if (Z80_RARELY(bus_traps(bus, z->pc))) {
        cpu->trapped = true;
        goto done;
    }
fetch:
    opcode = z80_fetch(z);
execute:
    if (z80_execute(z, opcode))
        goto next;
    if (opcode != Z80_HALT) {
        uint16_t *index = opcode == Z80_PREFIX_IX ? &cpu->ix : &cpu->iy;
        opcode = z80_fetch(z);
        if (z80_execute_indexed(z, opcode, index))
            goto next;
        z->flags_set_at++; /* an idle prefix leaves Q alone */
        if (z->clock < until || (opcode != Z80_PREFIX_IX && opcode != Z80_PREFIX_IY))
            goto execute;
        cpu->prefix = opcode;
        goto done;
    }
    cpu->halted = true;
halted:
    if (z80_await_interrupt(z, until))
        goto interrupt;
done:
    z80_end(z);
    return cpu->trapped;
}

#endif
