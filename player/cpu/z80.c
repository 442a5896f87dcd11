#include "player/cpu/z80.h"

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
