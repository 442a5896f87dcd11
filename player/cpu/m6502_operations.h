/* What each 6502 instruction does, apart from its addressing mode and its time. */
#ifndef PLAYER_CPU_M6502_OPERATIONS_H
#define PLAYER_CPU_M6502_OPERATIONS_H

#include "player/cpu/m6502_access.h"
#include "player/cpu/m6502_flags.h"

/* The bits of A that read as 1 in ANE and LXA. */
#define FLOATING_BITS 0xEE

struct sum {
    uint16_t result;
    uint8_t a, carry;
};

/* Z comes from the binary sum, and N and V from the sum before its last correction. */
OUT_OF_LINE struct sum add_decimal(struct m6502 *cpu, unsigned a, unsigned m, unsigned carry)
{
    unsigned low = (a & 15) + (m & 15) + carry;
    unsigned sum = (a & 0xF0) + (m & 0xF0) + (low > 9 ? ((low + 6) & 15) + 16 : low);
    unsigned result = result_with(sum, (uint8_t)(a + m + carry) != 0);

    cpu->overflow = (a ^ sum) & (m ^ sum) & 0x80;
    if (sum > 0x9F)
        sum += 0x60;
    return (struct sum){ (uint16_t)result, (uint8_t)sum, sum > 0xFF };
}

/* The flags are those of the binary difference. */
OUT_OF_LINE uint8_t subtract_decimal(int a, int m, int carry)
{
    int low = (a & 15) - (m & 15) + carry - 1;
    int difference = (a & 0xF0) - (m & 0xF0) + (low < 0 ? ((low - 6) & 15) - 16 : low);

    return (uint8_t)(difference < 0 ? difference - 0x60 : difference);
}

STEP uint8_t tested(struct core *c, unsigned value)
{
    c->result = (uint8_t)value;
    return (uint8_t)value;
}

STEP void add_binary(struct core *c, uint8_t m)
{
    unsigned sum = c->a + m + c->carry;

    c->cpu->overflow = (c->a ^ sum) & (m ^ sum) & 0x80;
    c->carry = sum >> 8;
    c->a = tested(c, sum);
}

STEP uint8_t compare(struct core *c, uint8_t left, uint8_t right)
{
    c->carry = left >= right;
    return tested(c, (unsigned)(left - right));
}

STEP uint8_t shifted(struct core *c, unsigned value, unsigned carry)
{
    c->carry = carry;
    return tested(c, value);
}

STEP void pull_flags(struct core *c)
{
    unsigned flags = pull(c);

    c->result = result_for_flags(flags);
    c->carry = flags & M6502_CARRY;
    c->cpu->overflow = flags & M6502_OVERFLOW;
    c->cpu->modes = flags & (M6502_MASK | M6502_DECIMAL);
}

STEP void op_adc(struct core *c, uint8_t m)
{
    if (RARELY(c->cpu->modes & M6502_DECIMAL)) {
        struct sum sum = add_decimal(c->cpu, c->a, m, c->carry);

        c->a = sum.a;
        c->carry = sum.carry;
        c->result = sum.result;
    } else {
        add_binary(c, m);
    }
}

STEP void op_sbc(struct core *c, uint8_t m)
{
    if (RARELY(c->cpu->modes & M6502_DECIMAL)) {
        uint8_t difference = subtract_decimal(c->a, m, (int)c->carry);

        add_binary(c, (uint8_t)~m);
        c->a = difference;
    } else {
        add_binary(c, (uint8_t)~m);
    }
}

STEP void op_bit(struct core *c, uint8_t m)
{
    c->result = result_with(m, (c->a & m) != 0);
    c->cpu->overflow = m & M6502_OVERFLOW;
}

/* AND and ROR, with flags and decimal corrections from the adder. */
STEP void op_arr(struct core *c, uint8_t m)
{
    unsigned both = c->a & m;

    c->a = tested(c, both >> 1 | c->carry << 7);
    c->cpu->overflow = (both ^ c->a) & M6502_OVERFLOW;
    c->carry = both >> 7;
    if (c->cpu->modes & M6502_DECIMAL) {
        if ((both & 15) + (both & 1) > 5)
            c->a = (c->a & 0xF0) | ((c->a + 6) & 15);
        c->carry = (both & 0xF0) + (both & 0x10) > 0x50;
        c->a += c->carry ? 0x60 : 0;
    }
}

/* The pointer's high byte comes from the same page as its low byte. */
STEP uint16_t op_jmi(struct core *c)
{
    uint16_t pointer = operand_word(c);
    unsigned low = read_at(c, (struct place){ pointer, false }, 2);

    pointer = (pointer & 0xFF00) | (uint8_t)(pointer + 1);
    return (uint16_t)(low | read_at(c, (struct place){ pointer, false }, 1) << 8);
}

/* The target's high byte is fetched last, which shows when the code is in the stack. */
STEP uint16_t op_jsr(struct core *c)
{
    unsigned low = operand_byte(c);

    push_word(c, c->pc);
    return (uint16_t)(low | c->cpu->memory[c->pc] << 8);
}

/* The rest are one expression each, on the core `c` and the operand `m`. */
#define OPERATION(type, name, parameters, statement) \
    STEP type op_##name parameters                   \
    {                                                \
        statement;                                   \
    }
#define TAKES(name, effect) OPERATION(void, name, (struct core * c, uint8_t m), effect)
#define CHANGES(name, value) OPERATION(uint8_t, name, (struct core * c, uint8_t m), return (value))
#define GIVES(type, name, value) OPERATION(type, name, (struct core * c), return (value))
#define DOES(name, effect) OPERATION(void, name, (struct core * c), effect)

TAKES(lda, c->a = tested(c, m))
TAKES(ldx, c->x = tested(c, m))
TAKES(ldy, c->y = tested(c, m))
TAKES(ora, c->a = tested(c, c->a | m))
TAKES(and, c->a = tested(c, (c->a & m)))
TAKES(eor, c->a = tested(c, c->a ^ m))
TAKES(cmp, compare(c, c->a, m))
TAKES(cpx, compare(c, c->x, m))
TAKES(cpy, compare(c, c->y, m))

CHANGES(asl, shifted(c, m << 1, m >> 7))
CHANGES(rol, shifted(c, m << 1 | c->carry, m >> 7))
CHANGES(lsr, shifted(c, m >> 1, (m & 1)))
CHANGES(ror, shifted(c, m >> 1 | c->carry << 7, (m & 1)))
CHANGES(inc, tested(c, m + 1U))
CHANGES(dec, tested(c, m - 1U))

GIVES(uint8_t, sta, c->a)
GIVES(uint8_t, stx, c->x)
GIVES(uint8_t, sty, c->y)

GIVES(bool, bpl, !(c->result & RESULT_SIGN_BITS))
GIVES(bool, bmi, (c->result & RESULT_SIGN_BITS))
GIVES(bool, bvc, !c->cpu->overflow)
GIVES(bool, bvs, c->cpu->overflow)
GIVES(bool, bcc, !c->carry)
GIVES(bool, bcs, c->carry)
GIVES(bool, bne, (c->result & RESULT_ZERO_BITS))
GIVES(bool, beq, !(c->result & RESULT_ZERO_BITS))

GIVES(uint16_t, jmp, operand_word(c))
GIVES(uint16_t, rts, (uint16_t)(pull_word(c) + 1))
GIVES(uint16_t, rti, (pull_flags(c), pull_word(c)))

DOES(clc, c->carry = 0)
DOES(sec, c->carry = 1)
DOES(clv, c->cpu->overflow = 0)
DOES(cld, c->cpu->modes &= ~M6502_DECIMAL)
DOES(sed, c->cpu->modes |= M6502_DECIMAL)
DOES(cli, c->cpu->modes &= ~M6502_MASK)
DOES(sei, c->cpu->modes |= M6502_MASK)
DOES(inx, c->x = op_inc(c, c->x))
DOES(iny, c->y = op_inc(c, c->y))
DOES(dex, c->x = op_dec(c, c->x))
DOES(dey, c->y = op_dec(c, c->y))
DOES(tax, op_ldx(c, c->a))
DOES(tay, op_ldy(c, c->a))
DOES(txa, op_lda(c, c->x))
DOES(tya, op_lda(c, c->y))
DOES(tsx, op_ldx(c, c->cpu->s))
DOES(txs, c->cpu->s = c->x)
DOES(pha, push(c, c->a))
DOES(pla, op_lda(c, pull(c)))
DOES(php, push(c, pack_flags(c->cpu, c->result, c->carry) | M6502_BREAK))
DOES(plp, pull_flags(c))
DOES(nop, (void)c)

/* Undocumented. */
TAKES(ign, ((void)c, (void)m))
TAKES(lax, c->a = c->x = tested(c, m))
TAKES(las, op_lax(c, c->cpu->s &= m))
TAKES(anc, (op_and(c, m), c->carry = c->a >> 7))
TAKES(alr, c->a = op_lsr(c, (c->a & m)))
TAKES(ane, op_lda(c, ((c->a | FLOATING_BITS) & c->x & m)))
TAKES(lxa, op_lax(c, ((c->a | FLOATING_BITS) & m)))
TAKES(sbx, c->x = compare(c, (c->a & c->x), m))

CHANGES(slo, (m = op_asl(c, m), op_ora(c, m), m))
CHANGES(rla, (m = op_rol(c, m), op_and(c, m), m))
CHANGES(sre, (m = op_lsr(c, m), op_eor(c, m), m))
CHANGES(rra, (m = op_ror(c, m), op_adc(c, m), m))
CHANGES(dcp, (m = op_dec(c, m), op_cmp(c, m), m))
CHANGES(isc, (m = op_inc(c, m), op_sbc(c, m), m))

GIVES(uint8_t, sax, (c->a & c->x))
GIVES(uint8_t, tas, c->cpu->s = op_sax(c))

#endif
