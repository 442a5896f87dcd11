/* Part of z80_core.h: the opcodes that have no prefix. */
#ifndef PLAYER_CPU_Z80_OPCODES_H
#define PLAYER_CPU_Z80_OPCODES_H

#include "player/cpu/z80_extended.h"
#include "player/cpu/z80_indexed.h"

/* clang-format off */

/* INC r, DEC r and LD r,n. */
#define Z80_REGISTER_OPCODES(first, get, set)            \
    case (first) + 0: set(z, z80_inc(z, get)); break;    \
    case (first) + 1: set(z, z80_dec(z, get)); break;    \
    case (first) + 2: set(z, z80_next(z)); break

/* One action on each register in turn; the gap is for (HL). */
#define Z80_EACH_REGISTER(first, action)                 \
    case (first) + 0: action(z, z80_b(z)); break;        \
    case (first) + 1: action(z, z80_c(z)); break;        \
    case (first) + 2: action(z, z80_d(z)); break;        \
    case (first) + 3: action(z, z80_e(z)); break;        \
    case (first) + 4: action(z, z80_h(z)); break;        \
    case (first) + 5: action(z, z80_l(z)); break;        \
    case (first) + 7: action(z, z->a); break

#define Z80_EACH_SOURCE(first, action)                   \
    Z80_EACH_REGISTER(first, action);                    \
    case (first) + 6: action(z, z80_read(z, z->hl)); break

#define Z80_ARITHMETIC(first, action)                    \
    Z80_EACH_SOURCE(first, action);                      \
    case (first) + 0x46: action(z, z80_next(z)); break

/* RET cc, JP cc and CALL cc; and the RST that shares their row. */
#define Z80_CONDITIONAL(first, condition)                \
    case (first) + 0: z80_ret_if(z, condition); break;   \
    case (first) + 2: z80_jp(z, condition); break;       \
    case (first) + 4: z80_call(z, condition); break;     \
    case (first) + 7: z80_rst(z, (first) & 0x38); break

/* clang-format on */

Z80_INLINE void z80_store_at_hl(struct z80_run *z, uint8_t value)
{
    z80_write(z, z->hl, value);
}

/* Returns false for DD, FD and HALT, which change how the run goes on. */
Z80_INLINE bool z80_execute(struct z80_run *z, uint8_t opcode)
{
    /* clang-format off */
    switch (opcode) {
    case 0x00: break;
    case 0x08: z80_set_af(z, z80_exchange(&z->cpu->af_alt, z80_af(z))); break;
    case 0x10: z80_djnz(z); break;
    case 0x18: z80_jr(z, true); break;
    case 0x20: z80_jr(z, !(z->f & Z80_Z)); break;
    case 0x28: z80_jr(z, z->f & Z80_Z); break;
    case 0x30: z80_jr(z, !(z->f & Z80_C)); break;
    case 0x38: z80_jr(z, z->f & Z80_C); break;

    case 0x01: z->bc = z80_next_word(z); break;
    case 0x11: z->de = z80_next_word(z); break;
    case 0x21: z->hl = z80_next_word(z); break;
    case 0x31: z->sp = z80_next_word(z); break;
    case 0x09: z->hl = z80_add_word(z, z->hl, z->bc); break;
    case 0x19: z->hl = z80_add_word(z, z->hl, z->de); break;
    case 0x29: z->hl = z80_add_word(z, z->hl, z->hl); break;
    case 0x39: z->hl = z80_add_word(z, z->hl, z->sp); break;

    case 0x02: z80_store_a(z, z->bc); break;
    case 0x12: z80_store_a(z, z->de); break;
    case 0x22: z80_store_word(z, z->hl); break;
    case 0x32: z80_store_a(z, z80_next_word(z)); break;
    case 0x0A: z80_load_a(z, z->bc); break;
    case 0x1A: z80_load_a(z, z->de); break;
    case 0x2A: z->hl = z80_load_word(z); break;
    case 0x3A: z80_load_a(z, z80_next_word(z)); break;

    case 0x03: z->bc = z80_slow_move(z, z->bc + 1); break;
    case 0x13: z->de = z80_slow_move(z, z->de + 1); break;
    case 0x23: z->hl = z80_slow_move(z, z->hl + 1); break;
    case 0x33: z->sp = z80_slow_move(z, z->sp + 1); break;
    case 0x0B: z->bc = z80_slow_move(z, z->bc - 1); break;
    case 0x1B: z->de = z80_slow_move(z, z->de - 1); break;
    case 0x2B: z->hl = z80_slow_move(z, z->hl - 1); break;
    case 0x3B: z->sp = z80_slow_move(z, z->sp - 1); break;

    Z80_REGISTER_OPCODES(0x04, z80_b(z), z80_set_b);
    Z80_REGISTER_OPCODES(0x0C, z80_c(z), z80_set_c);
    Z80_REGISTER_OPCODES(0x14, z80_d(z), z80_set_d);
    Z80_REGISTER_OPCODES(0x1C, z80_e(z), z80_set_e);
    Z80_REGISTER_OPCODES(0x24, z80_h(z), z80_set_h);
    Z80_REGISTER_OPCODES(0x2C, z80_l(z), z80_set_l);
    Z80_REGISTER_OPCODES(0x34, z80_read_to_change(z, z->hl), z80_store_at_hl);
    Z80_REGISTER_OPCODES(0x3C, z->a, z80_set_a);

    case 0x07: z80_rotate_a(z, z->a << 1 | z->a >> 7, z->a >> 7); break;
    case 0x0F: z80_rotate_a(z, z->a >> 1 | z->a << 7, z->a & 1); break;
    case 0x17: z80_rotate_a(z, z->a << 1 | (z->f & Z80_C), z->a >> 7); break;
    case 0x1F: z80_rotate_a(z, z->a >> 1 | z->f << 7, z->a & 1); break;
    case 0x27: z80_daa(z); break;
    case 0x2F: z80_cpl(z); break;
    case 0x37: z80_set_carry(z, Z80_C); break;
    case 0x3F: z80_set_carry(z, z->f & Z80_C ? Z80_H : Z80_C); break;

    Z80_EACH_SOURCE(0x40, z80_set_b);
    Z80_EACH_SOURCE(0x48, z80_set_c);
    Z80_EACH_SOURCE(0x50, z80_set_d);
    Z80_EACH_SOURCE(0x58, z80_set_e);
    Z80_EACH_SOURCE(0x60, z80_set_h);
    Z80_EACH_SOURCE(0x68, z80_set_l);
    Z80_EACH_REGISTER(0x70, z80_store_at_hl);
    Z80_EACH_SOURCE(0x78, z80_set_a);

    Z80_ARITHMETIC(0x80, z80_add);
    Z80_ARITHMETIC(0x88, z80_adc);
    Z80_ARITHMETIC(0x90, z80_sub);
    Z80_ARITHMETIC(0x98, z80_sbc);
    Z80_ARITHMETIC(0xA0, z80_and);
    Z80_ARITHMETIC(0xA8, z80_xor);
    Z80_ARITHMETIC(0xB0, z80_or);
    Z80_ARITHMETIC(0xB8, z80_cp);

    Z80_CONDITIONAL(0xC0, !(z->f & Z80_Z));
    Z80_CONDITIONAL(0xC8, z->f & Z80_Z);
    Z80_CONDITIONAL(0xD0, !(z->f & Z80_C));
    Z80_CONDITIONAL(0xD8, z->f & Z80_C);
    Z80_CONDITIONAL(0xE0, !(z->f & Z80_PV));
    Z80_CONDITIONAL(0xE8, z->f & Z80_PV);
    Z80_CONDITIONAL(0xF0, !(z->f & Z80_S));
    Z80_CONDITIONAL(0xF8, z->f & Z80_S);

    case 0xC1: z->bc = z80_pop(z); break;
    case 0xD1: z->de = z80_pop(z); break;
    case 0xE1: z->hl = z80_pop(z); break;
    case 0xF1: z80_set_af(z, z80_pop(z)); break;
    case 0xC5: z80_push_register(z, z->bc); break;
    case 0xD5: z80_push_register(z, z->de); break;
    case 0xE5: z80_push_register(z, z->hl); break;
    case 0xF5: z80_push_register(z, z80_af(z)); break;

    case 0xC3: z80_jp(z, true); break;
    case 0xC9: z80_ret(z, 1); break;
    case 0xCD: z80_call(z, true); break;
    case 0xE9: z80_go(z, Z80_JP_REGISTER, 1, z->hl); break;
    case 0xD3: z80_out_a(z); break;
    case 0xDB: z80_in_a(z); break;
    case 0xD9: z80_exx(z); break;
    case 0xE3: z->hl = z80_ex_stack(z, z->hl); break;
    case 0xEB: z80_ex_de_hl(z); break;
    case 0xF9: z->sp = z80_slow_move(z, z->hl); break;
    case 0xF3: z->cpu->iff1 = z->cpu->iff2 = false; break;
    case 0xFB: z80_ei(z); break;

    case 0xCB: z80_execute_bits(z); break;
    case 0xED: z80_execute_extended(z); break;
    default: return false;
    }
    /* clang-format on */
    return true;
}

#endif
