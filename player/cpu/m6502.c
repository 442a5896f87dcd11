/* The 6502 as seen from outside a run. m6502_run.c executes instructions. */
#include "player/cpu/m6502.h"

#include "player/cpu/m6502_flags.h"

void m6502_reset(struct m6502 *cpu)
{
    cpu->s = (uint8_t)(cpu->s - 3);
    cpu->modes |= M6502_MASK;
    cpu->poll_mask = M6502_MASK;
    cpu->nmi_at = cpu->irq_at = M6502_NEVER;
    cpu->jammed = false;
    m6502_jump(cpu, get_le16(&cpu->memory[M6502_RESET_VECTOR]));
}

uint8_t m6502_flags(const struct m6502 *cpu)
{
    return pack_flags(cpu, cpu->result, cpu->carry);
}

void m6502_set_flags(struct m6502 *cpu, uint8_t flags)
{
    cpu->result = (uint16_t)result_for_flags(flags);
    cpu->carry = flags & M6502_CARRY;
    cpu->overflow = flags & M6502_OVERFLOW;
    cpu->modes = flags & (M6502_MASK | M6502_DECIMAL);
    cpu->poll_mask = flags & M6502_MASK;
}

void m6502_watch(struct m6502 *cpu, uint16_t address, bool on)
{
    unsigned page = address >> 8, bit = 1U << address % 8, any = 0;

    cpu->watches[address / 8] = (uint8_t)((cpu->watches[address / 8] & ~bit) | (on ? bit : 0));
    for (unsigned i = 0; i < 256 / 8; i++)
        any |= cpu->watches[page * (256 / 8) + i];
    cpu->pages[page] = (uint8_t)((cpu->pages[page] & ~M6502_WATCHED) | (any ? M6502_WATCHED : 0));
}

uint64_t m6502_program_cycles(const struct m6502 *cpu)
{
    return cpu->program_cycles + (cpu->zone ? 0 : cpu->time - cpu->zone_entered);
}

void m6502_skip_to(struct m6502 *cpu, uint64_t time)
{
    cpu->program_cycles = m6502_program_cycles(cpu);
    cpu->time = cpu->zone_entered = MAX(time, cpu->time);
}

void m6502_jump(struct m6502 *cpu, uint16_t address)
{
    m6502_skip_to(cpu, cpu->time);
    cpu->zone = cpu->pages[address >> 8] & M6502_FIRMWARE;
    cpu->pc = address;
}

void m6502_call(struct m6502 *cpu, uint16_t address, uint16_t return_address)
{
    return_address--;
    cpu->memory[M6502_STACK + cpu->s--] = (uint8_t)(return_address >> 8);
    cpu->memory[M6502_STACK + cpu->s--] = (uint8_t)return_address;
    m6502_jump(cpu, address);
}

uint16_t m6502_return_address(const struct m6502 *cpu)
{
    const uint8_t *stack = &cpu->memory[M6502_STACK];

    return (uint16_t)((stack[(uint8_t)(cpu->s + 1)] | stack[(uint8_t)(cpu->s + 2)] << 8) + 1);
}

void m6502_return(struct m6502 *cpu)
{
    m6502_jump(cpu, m6502_return_address(cpu));
    cpu->s = (uint8_t)(cpu->s + 2);
}
