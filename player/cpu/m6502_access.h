/* How a running 6502 reaches memory: its working registers, the bus and the addressing modes. */
#ifndef PLAYER_CPU_M6502_ACCESS_H
#define PLAYER_CPU_M6502_ACCESS_H

#include <string.h>

#include "common/base/util.h"
#include "player/cpu/m6502.h"

/* 256 inlined and threaded opcodes take most of a minute to compile with sanitizers. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(UNDER_ASAN)
#define M6502_THREADED
#define STEP static inline __attribute__((always_inline))
#define OUT_OF_LINE static __attribute__((noinline, cold))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#ifdef __GNUC__
#define STEP static __attribute__((noinline))
#else
#define STEP static inline
#endif
#define OUT_OF_LINE static
#define RARELY(condition) (condition)
#endif

/* Lives in the host's registers during a run, so its address must never leave a STEP. */
struct core {
    struct m6502 *cpu;
    const struct m6502_bus *bus;
    int64_t left; /* cycles to the deadline, with the present instruction paid for */
    uint16_t pc;  /* of the next instruction */
    uint8_t a, x, y;
    unsigned result, carry;
};

/* An effective address. `direct` is a constant for each opcode: page 0 is always plain RAM. */
struct place {
    uint16_t address;
    bool direct;
};

STEP uint64_t now(const struct core *c)
{
    return c->cpu->deadline - (uint64_t)c->left;
}

/* `back` counts from the instruction's end: 1 is its last cycle. */
STEP void before_bus(struct core *c, unsigned back)
{
    c->cpu->time = now(c) - back;
    c->cpu->pc = c->pc;
    c->cpu->a = c->a;
}

STEP void after_bus(struct core *c, unsigned back)
{
    c->left = (int64_t)(c->cpu->deadline - c->cpu->time - back);
}

STEP uint8_t read_at(struct core *c, struct place place, unsigned back)
{
    if (!place.direct && RARELY(c->cpu->pages[place.address >> 8] & M6502_BUS_READS)) {
        before_bus(c, back);
        uint8_t value = c->bus->read(c->bus->machine, place.address);
        after_bus(c, back);
        return value;
    }
    return c->cpu->memory[place.address];
}

STEP bool is_bus_write(const struct core *c, struct place place)
{
    return !place.direct && RARELY(c->cpu->pages[place.address >> 8] & M6502_BUS_WRITES);
}

STEP void write_bus(struct core *c, struct place place, uint8_t value, unsigned back)
{
    before_bus(c, back);
    c->cpu->writes_again = back > 1;
    c->bus->write(c->bus->machine, place.address, value);
    after_bus(c, back);
}

STEP void store(struct core *c, struct place place, uint8_t value)
{
    if (is_bus_write(c, place))
        write_bus(c, place, value, 1);
    else
        c->cpu->memory[place.address] = value;
}

/* A read-modify-write instruction writes the old value first, and devices notice. */
STEP void store_changed(struct core *c, struct place place, uint8_t old, uint8_t value)
{
    if (is_bus_write(c, place)) {
        write_bus(c, place, old, 2);
        write_bus(c, place, value, 1);
    } else {
        c->cpu->memory[place.address] = value;
    }
}

STEP void push(struct core *c, unsigned value)
{
    uint8_t s = c->cpu->s;

    c->cpu->memory[M6502_STACK + s] = (uint8_t)value;
    c->cpu->s = (uint8_t)(s - 1);
}

STEP uint8_t pull(struct core *c)
{
    return c->cpu->memory[M6502_STACK + ++c->cpu->s];
}

STEP void push_word(struct core *c, unsigned value)
{
    push(c, value >> 8);
    push(c, value);
}

STEP uint16_t pull_word(struct core *c)
{
    unsigned low = pull(c);

    return (uint16_t)(low | pull(c) << 8);
}

/* These two step over the opcode as well. */
STEP uint8_t operand_byte(struct core *c)
{
    uint8_t value = c->cpu->memory[(size_t)c->pc + 1];

    c->pc += 2;
    return value;
}

STEP uint16_t operand_word(struct core *c)
{
    const uint8_t *operand = &c->cpu->memory[(size_t)c->pc + 1];
    uint16_t value;

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(&value, operand, sizeof value); /* GCC does not merge the two loads by itself */
#else
    value = get_le16(operand);
#endif
    c->pc += 3;
    return value;
}

STEP uint16_t pointer_at(const struct core *c, uint8_t address)
{
    return (uint16_t)(c->cpu->memory[address] | c->cpu->memory[(uint8_t)(address + 1)] << 8);
}

/* Each value is the cycle, counted from the end, of an indexed mode's early read. */
enum access {
    READING = 2,
    WRITING = 2 | 8,
    CHANGING = 4 | 8,
};

#define ACCESS_BACK(access) ((access)&7U)

/* The CPU reads before the carry has reached the high byte. A load with no carry stops there. */
STEP struct place indexed(struct core *c, uint16_t base, uint8_t index, enum access access)
{
    uint16_t address = (uint16_t)(base + index);

    if (access != READING || RARELY((address ^ base) > 0xFF)) {
        c->left -= access == READING;
        read_at(c, (struct place){ (base & 0xFF00) | (address & 0xFF), false },
                ACCESS_BACK(access));
    }
    return (struct place){ address, false };
}

#define MODE(name) STEP struct place mode_##name(struct core *c, enum access access)
#define PLAIN_MODE(name, address, direct)             \
    MODE(name)                                        \
    {                                                 \
        (void)access;                                 \
        return (struct place){ (address), (direct) }; \
    }

PLAIN_MODE(imm, (uint16_t)((c->pc += 2) - 1), true)
PLAIN_MODE(zp, operand_byte(c), true)
PLAIN_MODE(zpx, (uint8_t)(operand_byte(c) + c->x), true)
PLAIN_MODE(zpy, (uint8_t)(operand_byte(c) + c->y), true)
PLAIN_MODE(abs, operand_word(c), false)
PLAIN_MODE(izx, pointer_at(c, (uint8_t)(operand_byte(c) + c->x)), false)

MODE(abx)
{
    return indexed(c, operand_word(c), c->x, access);
}

MODE(aby)
{
    return indexed(c, operand_word(c), c->y, access);
}

MODE(izy)
{
    return indexed(c, pointer_at(c, operand_byte(c)), c->y, access);
}

#endif
