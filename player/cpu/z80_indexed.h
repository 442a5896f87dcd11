/* Part of z80_core.h: the opcodes after CB, DD and FD. */
#ifndef PLAYER_CPU_Z80_INDEXED_H
#define PLAYER_CPU_Z80_INDEXED_H

#include "player/cpu/z80_steps.h"

enum {
    Z80_PREFIX_IX = 0xDD,
    Z80_PREFIX_IY = 0xFD,
};

Z80_INLINE bool z80_is_bit_test(uint8_t opcode)
{
    return (opcode & 0xC0) == 0x40;
}

/* A shift, RES or SET. */
Z80_INLINE uint8_t z80_change_bits(struct z80_run *z, uint8_t opcode, uint8_t value)
{
    unsigned mask = 1U << (opcode >> 3 & 7);
    if (opcode < 0x40)
        return z80_shift(z, opcode, value);
    return opcode < 0xC0 ? value & ~mask : value | mask;
}

/* After DD CB or FD CB, the result also goes to the register that the opcode names. */
Z80_INLINE void z80_bits_in_memory(struct z80_run *z, uint8_t opcode, uint16_t address)
{
    uint8_t value = z80_read_to_change(z, address);
    if (z80_is_bit_test(opcode)) {
        z80_bit(z, opcode, value, z->cpu->wz >> 8);
        return;
    }
    value = z80_change_bits(z, opcode, value);
    z80_write(z, address, value);
    z80_set_register(z, opcode, value);
}

Z80_INLINE void z80_execute_bits(struct z80_run *z)
{
    uint8_t opcode = z80_fetch(z);
    if ((opcode & 7) == Z80_MEMORY_FIELD) {
        z80_bits_in_memory(z, opcode, z->hl);
        return;
    }
    uint8_t value = z80_register(z, opcode);
    if (z80_is_bit_test(opcode))
        z80_bit(z, opcode, value, value);
    else
        z80_set_register(z, opcode, z80_change_bits(z, opcode, value));
}

/* Reads the d of (IX+d). */
Z80_INLINE uint16_t z80_displace(struct z80_run *z, uint16_t index)
{
    z->cpu->wz = index + (int8_t)z80_next(z);
    z80_idle(z, z->pc - 1, 5);
    return z->cpu->wz;
}

/* The same where a byte follows d; its read overlaps the addition. Leaves the address in WZ. */
Z80_INLINE uint8_t z80_displace_and_next(struct z80_run *z, uint16_t index)
{
    z->cpu->wz = index + (int8_t)z80_next(z);
    uint8_t value = z80_next(z);
    z80_idle(z, z->pc - 1, 2);
    return value;
}

/* Opcodes 40 to BF, the loads and the arithmetic, but for HALT. */
Z80_INLINE void z80_indexed_operand(struct z80_run *z, uint8_t opcode, uint16_t *index)
{
    bool is_load = opcode < 0x80;
    if ((opcode & 7) == Z80_MEMORY_FIELD) {
        uint8_t value = z80_read(z, z80_displace(z, *index));
        if (is_load)
            z80_set_register(z, opcode >> 3, value);
        else
            z80_operate(z, opcode, value);
    } else if ((opcode & 0xF8) == 0x70) {
        z80_write(z, z80_displace(z, *index), z80_register(z, opcode));
    } else {
        /* With no memory operand, H and L stand for the halves of the index. */
        z->hl = z80_exchange(index, z->hl);
        uint8_t value = z80_register(z, opcode);
        if (is_load)
            z80_set_register(z, opcode >> 3, value);
        else
            z80_operate(z, opcode, value);
        z->hl = z80_exchange(index, z->hl);
    }
}

/* Returns false, having done nothing, if the prefix makes no difference to this opcode. */
Z80_INLINE bool z80_execute_indexed(struct z80_run *z, uint8_t opcode, uint16_t *index)
{
    uint8_t high = *index >> 8, low = (uint8_t)*index, operand;
    /* clang-format off */
    switch (opcode) {
    case 0x09: *index = z80_add_word(z, *index, z->bc); break;
    case 0x19: *index = z80_add_word(z, *index, z->de); break;
    case 0x29: *index = z80_add_word(z, *index, *index); break;
    case 0x39: *index = z80_add_word(z, *index, z->sp); break;
    case 0x21: *index = z80_next_word(z); break;
    case 0x22: z80_store_word(z, *index); break;
    case 0x2A: *index = z80_load_word(z); break;
    case 0x23: *index = z80_slow_move(z, *index + 1); break;
    case 0x2B: *index = z80_slow_move(z, *index - 1); break;
    case 0x24: *index = z80_inc(z, high) << 8 | low; break;
    case 0x25: *index = z80_dec(z, high) << 8 | low; break;
    case 0x26: *index = z80_next(z) << 8 | low; break;
    case 0x2C: *index = high << 8 | z80_inc(z, low); break;
    case 0x2D: *index = high << 8 | z80_dec(z, low); break;
    case 0x2E: *index = high << 8 | z80_next(z); break;
    case 0x34: z80_inc_memory(z, z80_displace(z, *index)); break;
    case 0x35: z80_dec_memory(z, z80_displace(z, *index)); break;
    case 0x36:
        operand = z80_displace_and_next(z, *index);
        z80_write(z, z->cpu->wz, operand);
        break;
    case 0xCB:
        operand = z80_displace_and_next(z, *index);
        z80_bits_in_memory(z, operand, z->cpu->wz);
        break;
    case 0xE1: *index = z80_pop(z); break;
    case 0xE3: *index = z80_ex_stack(z, *index); break;
    case 0xE5: z80_push_register(z, *index); break;
    case 0xE9: z80_go(z, Z80_JP_REGISTER, 2, *index); break;
    case 0xF9: z->sp = z80_slow_move(z, *index); break;
    default:
        if (opcode < 0x40 || opcode >= 0xC0 || opcode == 0x76)
            return false;
        z80_indexed_operand(z, opcode, index);
    }
    /* clang-format on */
    return true;
}

#endif
