/* Part of z80_core.h: the opcodes after ED. */
#ifndef PLAYER_CPU_Z80_EXTENDED_H
#define PLAYER_CPU_Z80_EXTENDED_H

#include "player/cpu/z80_steps.h"

/* The bits of a block instruction's opcode. */
enum {
    Z80_BLOCK_DOWNWARDS = 0x08,
    Z80_BLOCK_REPEATS = 0x10,
};

Z80_INLINE int z80_block_step(uint8_t opcode)
{
    return opcode & Z80_BLOCK_DOWNWARDS ? -1 : 1;
}

/* Goes back to the instruction's start. Only an interrupt can see the flags that this leaves. */
Z80_INLINE void z80_repeat(struct z80_run *z, uint16_t last_address)
{
    z80_idle(z, last_address, 5);
    z->pc -= 2;
    z->cpu->wz = z->pc + 1;
    z->f = (z->f & ~Z80_YX) | (z->pc >> 8 & Z80_YX);
}

/* LDI and CPI take Y from bit 1 of an inner sum, and X from bit 3. */
Z80_INLINE unsigned z80_block_yx(unsigned sum)
{
    return (sum << 4 & Z80_Y) | (sum & Z80_X);
}

Z80_INLINE void z80_block_load(struct z80_run *z, uint8_t opcode)
{
    uint8_t value = z80_read(z, z->hl);
    z80_write(z, z->de, value);
    z80_idle(z, z->de, 2);
    z->bc--;
    z80_set_flags(z, (z->f & (Z80_S | Z80_Z | Z80_C)) | z80_block_yx(z->a + value) |
                         (z->bc != 0) * Z80_PV);
    if (opcode & Z80_BLOCK_REPEATS && z->bc != 0)
        z80_repeat(z, z->de);
    z->hl += z80_block_step(opcode);
    z->de += z80_block_step(opcode);
}

Z80_INLINE void z80_block_compare(struct z80_run *z, uint8_t opcode)
{
    uint8_t value = z80_read(z, z->hl);
    uint8_t difference = z->a - value;
    unsigned half = (z->a ^ value ^ difference) & Z80_H;
    z80_idle(z, z->hl, 5);
    z->bc--;
    z->cpu->wz += z80_block_step(opcode);
    z80_set_flags(z, (z->f & Z80_C) | (z80_result_flags[difference] & (Z80_S | Z80_Z)) | half |
                         z80_block_yx(difference - (half != 0)) | (z->bc != 0) * Z80_PV | Z80_N);
    if (opcode & Z80_BLOCK_REPEATS && z->bc != 0 && difference != 0)
        z80_repeat(z, z->hl);
    z->hl += z80_block_step(opcode);
}

/* While INIR and OTIR repeat, the ALU counts B once more if there was a carry. */
Z80_INLINE void z80_repeat_transfer(struct z80_run *z, uint16_t last_address)
{
    uint8_t counted = z80_b(z);
    if (z->f & Z80_C)
        counted += z->f & Z80_N ? -1 : 1;
    z80_repeat(z, last_address);
    z->f = (z->f & ~Z80_H) | ((counted ^ z80_b(z)) & Z80_H);
    z->f ^= ~z80_result_flags[counted & 7] & Z80_PV;
}

/* The flags of INI and OUTI come from adding the byte moved to the low byte of an address. */
Z80_INLINE void z80_transfer_flags(struct z80_run *z, uint8_t value, uint8_t low)
{
    unsigned sum = value + low;
    z80_set_flags(z, z80_szyx(z80_b(z)) | (sum > 0xFF) * (Z80_H | Z80_C) | (value >> 6 & Z80_N) |
                         (z80_result_flags[(sum & 7) ^ z80_b(z)] & Z80_PV));
}

Z80_INLINE void z80_block_in(struct z80_run *z, uint8_t opcode)
{
    z80_idle_after_fetch(z, 1);
    uint8_t value = z80_in(z, z->bc);
    z80_write(z, z->hl, value);
    z->cpu->wz = z->bc + z80_block_step(opcode);
    z->bc -= 0x100;
    z80_transfer_flags(z, value, (uint8_t)z->cpu->wz);
    if (opcode & Z80_BLOCK_REPEATS && z80_b(z) != 0)
        z80_repeat_transfer(z, z->hl);
    z->hl += z80_block_step(opcode);
}

Z80_INLINE void z80_block_out(struct z80_run *z, uint8_t opcode)
{
    z80_idle_after_fetch(z, 1);
    uint8_t value = z80_read(z, z->hl);
    z->bc -= 0x100;
    z80_out(z, z->bc, value);
    z->cpu->wz = z->bc + z80_block_step(opcode);
    z->hl += z80_block_step(opcode);
    z80_transfer_flags(z, value, z80_l(z));
    if (opcode & Z80_BLOCK_REPEATS && z80_b(z) != 0)
        z80_repeat_transfer(z, z->bc);
}

Z80_INLINE void z80_in_register(struct z80_run *z, uint8_t opcode)
{
    uint8_t value = z80_in(z, z->bc);
    z->cpu->wz = z->bc + 1;
    z80_set_flags(z, (z->f & Z80_C) | z80_result_flags[value]);
    z80_set_register(z, opcode >> 3, value);
}

Z80_INLINE void z80_out_register(struct z80_run *z, uint8_t opcode)
{
    z80_out(z, z->bc, z80_register(z, opcode >> 3));
    z->cpu->wz = z->bc + 1;
}

Z80_INLINE void z80_neg(struct z80_run *z)
{
    uint8_t value = z->a;
    z->a = 0;
    z80_sub(z, value);
}

Z80_INLINE void z80_ld_a_ir(struct z80_run *z, uint8_t value)
{
    z80_idle_after_fetch(z, 1);
    z->a = value;
    z80_set_flags(z, (z->f & Z80_C) | z80_szyx(value) | z->cpu->iff2 * Z80_PV);
    z->ld_a_ir_at = z->fetches;
}

/* RLD and RRD turn three digits: the low one of A, and the two at (HL). */
Z80_INLINE void z80_rotate_digits(struct z80_run *z, bool leftwards)
{
    uint8_t value = z80_read(z, z->hl);
    z80_idle(z, z->hl, 4);
    z80_write(z, z->hl, leftwards ? value << 4 | (z->a & 15) : z->a << 4 | value >> 4);
    z->a = (z->a & 0xF0) | (leftwards ? value >> 4 : value & 15);
    z->cpu->wz = z->hl + 1;
    z80_set_flags(z, (z->f & Z80_C) | z80_result_flags[z->a]);
}

/* The pair that bits 4 and 5 of an opcode name. */
Z80_INLINE uint16_t z80_pair(const struct z80_run *z, uint8_t opcode)
{
    if (opcode & 0x20)
        return opcode & 0x10 ? z->sp : z->hl;
    return opcode & 0x10 ? z->de : z->bc;
}

Z80_INLINE void z80_execute_extended(struct z80_run *z)
{
    uint8_t opcode = z80_fetch(z);
    /* clang-format off */
    switch (opcode) {
    case 0x40: case 0x48: case 0x50: case 0x58: case 0x60: case 0x68: case 0x70: case 0x78:
        z80_in_register(z, opcode);
        break;
    case 0x41: case 0x49: case 0x51: case 0x59: case 0x61: case 0x69: case 0x71: case 0x79:
        z80_out_register(z, opcode);
        break;
    case 0x44: case 0x4C: case 0x54: case 0x5C: case 0x64: case 0x6C: case 0x74: case 0x7C:
        z80_neg(z);
        break;
    case 0x45: case 0x4D: case 0x55: case 0x5D: case 0x65: case 0x6D: case 0x75: case 0x7D:
        z->cpu->iff1 = z->cpu->iff2; /* RETI as well as RETN */
        z80_ret(z, 2);
        break;
    case 0x42: case 0x52: case 0x62: case 0x72: z80_carry_word(z, z80_pair(z, opcode), Z80_N); break;
    case 0x4A: case 0x5A: case 0x6A: case 0x7A: z80_carry_word(z, z80_pair(z, opcode), 0); break;
    case 0x43: case 0x53: case 0x63: case 0x73: z80_store_word(z, z80_pair(z, opcode)); break;
    case 0x4B: z->bc = z80_load_word(z); break;
    case 0x5B: z->de = z80_load_word(z); break;
    case 0x6B: z->hl = z80_load_word(z); break;
    case 0x7B: z->sp = z80_load_word(z); break;
    case 0x46: case 0x4E: case 0x66: case 0x6E: z->cpu->interrupt_mode = 0; break;
    case 0x56: case 0x76: z->cpu->interrupt_mode = 1; break;
    case 0x5E: case 0x7E: z->cpu->interrupt_mode = 2; break;
    case 0x47: z80_idle_after_fetch(z, 1); z->cpu->i = z->a; break;
    case 0x4F: z80_idle_after_fetch(z, 1); z80_set_r(z, z->a); break;
    case 0x57: z80_ld_a_ir(z, z->cpu->i); break;
    case 0x5F: z80_ld_a_ir(z, z80_get_r(z)); break;
    case 0x67: case 0x6F: z80_rotate_digits(z, opcode == 0x6F); break;
    case 0xA0: case 0xA8: case 0xB0: case 0xB8: z80_block_load(z, opcode); break;
    case 0xA1: case 0xA9: case 0xB1: case 0xB9: z80_block_compare(z, opcode); break;
    case 0xA2: case 0xAA: case 0xB2: case 0xBA: z80_block_in(z, opcode); break;
    case 0xA3: case 0xAB: case 0xB3: case 0xBB: z80_block_out(z, opcode); break;
    default: break;
    }
    /* clang-format on */
}

#endif
