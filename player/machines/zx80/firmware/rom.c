/* What a program finds when it reads the ROM: the key table, the font, and noise between them. */
#include "player/machines/zx80/firmware/firmware.h"

#include <string.h>

#include "common/zx80/font.h"
#include "player/machines/zx80/firmware/basic.h"

#define KEY_TABLE 0x006C

/* Some games take ROM bytes for random numbers. Having every value also ends every search. */
static void fill_with_noise(uint8_t *rom)
{
    uint32_t state = 1;
    for (size_t i = 0; i < ZX80_ROM_SIZE; i++) {
        state = state * 1664525U + 1013904223U;
        rom[i] = (uint8_t)(state >> 24);
    }
}

void zx80_firmware_install(struct zx80 *m)
{
    fill_with_noise(m->rom);
    for (unsigned key = ZX80_KEY_SHIFT + 1; key < ZX80_KEY_COUNT; key++) {
        m->rom[KEY_TABLE + key - 1] = zx80_key_code(key, false);
        m->rom[KEY_TABLE + key - 1 + ZX80_KEY_COUNT - 1] = zx80_key_code(key, true);
    }
    m->rom[EMPTY_STRING] = ZX80_QUOTE;
    zx80_draw_font(&m->rom[ZX80_FONT]);
    memset(m->traps, true, sizeof m->traps);
    m->cpu.pc = PLACE_POWER_ON;
}
