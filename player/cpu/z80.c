#include "player/cpu/z80.h"

#include <stdio.h>

#include "common/base/memory.h"

/* 0x9669 has a bit set for each nibble of even parity. */
#define EVEN_PARITY(n) (0x9669 >> (((n) ^ (n) >> 4) & 15) & 1)
#define FLAGS_1(n) (((n) & (Z80_S | Z80_Y | Z80_X)) | ((n) == 0) * Z80_Z | EVEN_PARITY(n) * Z80_PV)
#define FLAGS_4(n) FLAGS_1(n), FLAGS_1((n) + 1), FLAGS_1((n) + 2), FLAGS_1((n) + 3)
#define FLAGS_16(n) FLAGS_4(n), FLAGS_4((n) + 4), FLAGS_4((n) + 8), FLAGS_4((n) + 12)
#define FLAGS_64(n) FLAGS_16(n), FLAGS_16((n) + 16), FLAGS_16((n) + 32), FLAGS_16((n) + 48)

const uint8_t z80_result_flags[256] = { FLAGS_64(0), FLAGS_64(64), FLAGS_64(128), FLAGS_64(192) };

void z80_reset(struct z80 *cpu)
{
    *cpu = (struct z80){ .a = 0xFF, .f = 0xFF, .sp = 0xFFFF };
}

#define JUMPS_SHOWN 5
#define MODE_1_INTERRUPT 0x0038

/* Returns how many, newest first. A loop counts once, and the ROM's own interrupt not at all. */
static size_t find_last(const struct z80_jumps *jumps, struct z80_jump_note found[JUMPS_SHOWN])
{
    size_t count = 0;
    for (unsigned age = 0; age < COUNT_OF(jumps->ring) && count < JUMPS_SHOWN; age++) {
        struct z80_jump_note jump = jumps->ring[(uint8_t)(jumps->newest - age)];
        bool skip = jump.kind == Z80_INTERRUPT && jump.to == MODE_1_INTERRUPT;
        if (jump.kind == JUMP_STATEMENT)
            break;
        for (size_t i = 0; i < count; i++)
            skip |= found[i].from == jump.from && found[i].to == jump.to;
        if (!skip)
            found[count++] = jump;
    }
    return count;
}

void z80_describe_jumps(const struct z80_jumps *jumps, char *text, size_t size)
{
    static const char *const names[] = {
        [Z80_JP] = "JP",   [Z80_JP_REGISTER] = "JP", [Z80_CALL] = "CALL",
        [Z80_RST] = "RST", [Z80_RET] = "RET",        [Z80_INTERRUPT] = "interrupt",
    };
    struct z80_jump_note last[JUMPS_SHOWN];
    struct buf words = { 0 };
    for (size_t i = find_last(jumps, last); i-- > 0;) {
        buf_add_str(&words, words.len == 0 ? "the last jumps: " : ", ");
        if (last[i].kind == JUMP_USR)
            buf_printf(&words, "USR to $%04X", last[i].to);
        else
            buf_printf(&words, "%s at $%04X to $%04X", names[last[i].kind], last[i].from,
                       last[i].to);
    }
    snprintf(text, size, "%s", buf_str(&words));
    buf_free(&words);
}
