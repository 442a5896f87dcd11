/* The 6502's instruction loop and its interrupts. */
#include <string.h>

#include "player/cpu/m6502.h"
#include "player/cpu/m6502_opcodes.h"
#include "player/cpu/m6502_operations.h"

#define INTERRUPT_CYCLES 7

/* An NMI due this far into an IRQ or BRK takes over its vector; a cycle later, it is lost. */
#define TAKEOVER_CYCLES 5

static void enter_handler(struct m6502 *cpu, uint16_t return_address, uint8_t break_flag)
{
    uint8_t *stack = &cpu->memory[M6502_STACK];
    bool is_nmi = cpu->nmi_at <= cpu->time + TAKEOVER_CYCLES;

    if (cpu->nmi_at <= cpu->time + TAKEOVER_CYCLES + 1)
        cpu->nmi_at = M6502_NEVER;
    stack[cpu->s--] = (uint8_t)(return_address >> 8);
    stack[cpu->s--] = (uint8_t)return_address;
    stack[cpu->s--] = m6502_flags(cpu) | break_flag;
    cpu->modes |= M6502_MASK;
    cpu->poll_mask = M6502_MASK;
    cpu->poll_lag = INTERRUPT_CYCLES; /* the handler's first instruction always runs */
    m6502_jump(cpu, get_le16(&cpu->memory[is_nmi ? M6502_NMI_VECTOR : M6502_IRQ_VECTOR]));
    cpu->time += INTERRUPT_CYCLES;
}

void m6502_take_interrupt(struct m6502 *cpu)
{
    uint64_t polled = cpu->time - cpu->poll_lag;

    if (!cpu->jammed && (cpu->nmi_at <= polled || (cpu->irq_at <= polled && !cpu->poll_mask)))
        enter_handler(cpu, cpu->pc, 0);
}

/* After a jump to another kind of page: keeps the account of cycles, and says whether to stop. */
OUT_OF_LINE bool note_arrival(struct m6502 *cpu, uint16_t source, uint16_t target, uint64_t time)
{
    uint8_t zone = cpu->zone;

    cpu->time = time;
    cpu->jump_source = source;
    m6502_jump(cpu, target);
    return cpu->zone > zone || (cpu->watches[target / 8] >> target % 8 & 1);
}

STEP bool jump_arrives(struct core *c, uint16_t source, uint16_t target)
{
    unsigned kind = c->cpu->pages[target >> 8] & (M6502_FIRMWARE | M6502_WATCHED);

    c->pc = target;
    return RARELY(kind != c->cpu->zone) && note_arrival(c->cpu, source, target, now(c));
}

/* SHA, SHX, SHY and TAS: the value meets the address's high byte on the bus, and each spoils the
 * other. */
STEP void store_with_high_byte(struct core *c, struct place place, uint8_t index, uint8_t value)
{
    bool carried = (uint8_t)place.address < index;

    value &= (place.address >> 8) + !carried;
    if (carried)
        place.address = (uint16_t)(value << 8 | (place.address & 0xFF));
    store(c, place, value);
}

#define INDEX_abx c.x
#define INDEX_aby c.y
#define INDEX_izy c.y

/* Threaded, each instruction jumps straight to the next one's code. */
#ifdef M6502_THREADED
#pragma GCC diagnostic ignored "-Wpedantic"
#define ADDRESS_OF(code, kind, operation, mode, cycles) &&opcode_##code,
#define DISPATCH \
    goto *(addresses[cpu->memory[c.pc]]) /* NOLINT(bugprone-macro-parentheses): a statement */
#else
#define CASE_OF(code, kind, operation, mode, cycles) \
    case code:                                       \
        goto opcode_##code;
#define DISPATCH goto dispatch
#endif

#define NEXT                 \
    if (RARELY(c.left <= 0)) \
        goto pause;          \
    DISPATCH

#define READ(operation, mode)                                \
    operation(&c, read_at(&c, mode_##mode(&c, READING), 1)); \
    NEXT

#define WRITE(operation, mode)        \
    place = mode_##mode(&c, WRITING); \
    store(&c, place, operation(&c));  \
    NEXT

#define WRITE_HIGH(operation, mode)                               \
    place = mode_##mode(&c, WRITING);                             \
    store_with_high_byte(&c, place, INDEX_##mode, operation(&c)); \
    NEXT

#define CHANGE(operation, mode)                        \
    place = mode_##mode(&c, CHANGING);                 \
    old = read_at(&c, place, 3);                       \
    store_changed(&c, place, old, operation(&c, old)); \
    NEXT

#define ON_A(operation, mode) \
    c.pc++;                   \
    c.a = operation(&c, c.a); \
    NEXT

#define PLAIN(operation, mode) \
    c.pc++;                    \
    operation(&c);             \
    NEXT

/* A taken branch that stays in its page does not look at the interrupts in its last cycle. */
#define BRANCH(operation, mode)              \
    if (!operation(&c)) {                    \
        c.pc += 2;                           \
        NEXT;                                \
    }                                        \
    old = operand_byte(&c);                  \
    target = (uint16_t)(c.pc + (int8_t)old); \
    if (RARELY((target ^ c.pc) > 0xFF))      \
        goto branch_across_pages;            \
    c.pc = target;                           \
    if (RARELY(--c.left <= 0))               \
        goto pause_after_branch;             \
    DISPATCH

/* The new I flag counts only from the next instruction. */
#define MASKING(operation, mode)                   \
    c.pc++;                                        \
    cpu->poll_mask = cpu->modes & M6502_MASK;      \
    operation(&c);                                 \
    if (c.left <= 0 || cpu->irq_at != M6502_NEVER) \
        goto leave;                                \
    DISPATCH

#define JUMP(operation, mode)                    \
    source = c.pc;                               \
    if (jump_arrives(&c, source, operation(&c))) \
        goto arrive;                             \
    NEXT

/* A watch has had its turn before the interrupt. The machine may be waiting for the return. */
#define RESUME(operation, mode)              \
    source = c.pc;                           \
    jump_arrives(&c, source, operation(&c)); \
    goto pause

#define BREAK(operation, mode) \
    stop = M6502_BROKE;        \
    goto pause

#define JAM(operation, mode) \
    cpu->jammed = true;      \
    stop = M6502_JAMMED;     \
    goto pause

#define CODE_OF(code, kind, operation, mode, cycles) \
    opcode_##code : c.left -= (cycles);              \
    kind(op_##operation, mode);

static enum m6502_stop execute(struct m6502 *cpu, const struct m6502_bus *bus)
{
    struct core c = { cpu,     bus,         (int64_t)(cpu->deadline - cpu->time),
                      cpu->pc, cpu->a,      cpu->x,
                      cpu->y,  cpu->result, cpu->carry };
    enum m6502_stop stop = M6502_PAUSED;
    struct place place;
    uint16_t source, target;
    uint8_t old;

    cpu->poll_lag = 0;
#ifdef M6502_THREADED
    static const void *const addresses[256] = { M6502_OPCODES(ADDRESS_OF) };
    DISPATCH;
#else
dispatch:
    switch (cpu->memory[c.pc]) {
        M6502_OPCODES(CASE_OF)
    }
#endif
    M6502_OPCODES(CODE_OF)

branch_across_pages:
    c.pc = target;
    c.left -= 2;
    NEXT;
arrive:
    stop = M6502_ARRIVED;
    goto pause;
pause_after_branch:
    cpu->poll_lag = 1;
pause:
    cpu->poll_mask = cpu->modes & M6502_MASK;
leave:
    cpu->time = now(&c);
    cpu->pc = c.pc;
    cpu->a = c.a;
    cpu->x = c.x;
    cpu->y = c.y;
    cpu->result = (uint16_t)c.result;
    cpu->carry = (uint8_t)c.carry;
    return stop;
}

enum m6502_stop m6502_run(struct m6502 *cpu, const struct m6502_bus *bus, uint64_t deadline)
{
    if (RARELY(cpu->jammed)) {
        m6502_skip_to(cpu, deadline);
        return M6502_PAUSED;
    }
    if (RARELY((cpu->nmi_at & cpu->irq_at) != M6502_NEVER)) {
        m6502_take_interrupt(cpu);
        deadline = MIN(deadline, m6502_next_interrupt(cpu));
    }
    cpu->deadline = deadline;
    memcpy(&cpu->memory[0x10000], cpu->memory, 2);

    enum m6502_stop stop = execute(cpu, bus);
    if (RARELY(stop == M6502_BROKE)) {
        cpu->time -= INTERRUPT_CYCLES;
        enter_handler(cpu, (uint16_t)(cpu->pc + 2), M6502_BREAK);
    }
    return stop;
}
