/* The wiring that the ZX80 and the ZX81 have in common. Each one's board.c adds the rest. */
#ifndef PLAYER_MACHINES_ZX80_HARDWARE_BUS_H
#define PLAYER_MACHINES_ZX80_HARDWARE_BUS_H

#include "player/machines/zx80/hardware/board.h"

typedef struct zx80_board z80_bus;
#define Z80_FOLLOWED
#include "player/cpu/z80_core.h"

#define PORT_PAL 0x40
#define PORT_UNUSED 0x20

Z80_INLINE uint8_t bus_operand(z80_bus *bus, uint16_t address, uint32_t now)
{
    (void)now;
    return zx80_board_read(bus, address);
}

Z80_INLINE uint16_t bus_jump(z80_bus *bus, enum z80_jump kind, uint16_t from, uint16_t to)
{
    if (bus->in_program && kind != Z80_INTERRUPT)
        z80_note_jump(&bus->jumps, kind, from, to);
    return to;
}

Z80_INLINE void bus_write(z80_bus *bus, uint16_t address, uint8_t value, uint32_t now)
{
    (void)now;
    zx80_board_write(bus, address, value);
}

/* Where the font that I points at has the dots for this scan line of a character. */
static inline unsigned pattern_address(const struct zx80_board *board, uint8_t code)
{
    return (board->cpu.i & 0xFEU) << 8 | code % ZX80_GLYPH_COUNT << 3 | board->tv.glyph_row;
}

static inline uint8_t read_keyboard(struct zx80_board *board, uint16_t port)
{
    unsigned down = 0;
    board->was_polled |= board->in_program;
    for (unsigned row = 0; row < 8; row++) {
        if ((port >> (8 + row) & 1) == 0)
            down |= (unsigned)(board->keys >> (ZX80_ROW_KEYS * row));
    }
    return (uint8_t)((~down & 0x1F) | PORT_UNUSED | (board->is_pal ? PORT_PAL : 0));
}

/* INT is wired to A6, which carries bit 6 of R during a refresh. */
Z80_INLINE bool bus_interrupt(z80_bus *bus, uint32_t now, uint8_t refresh)
{
    (void)now;
    return bus->cpu.iff1 && (refresh & 0x40) == 0;
}

/* The display file belongs to neither the firmware nor the program, so it never stops the CPU. */
Z80_INLINE bool bus_traps(z80_bus *bus, uint16_t pc)
{
    if ((pc & ZX80_RAM) != 0)
        return pc < ZX80_DISPLAY_ECHO &&
               (!bus->in_program || (zx80_board_read(bus, pc) == 0 && zx80_is_empty(bus, pc)));
    return bus->traps[pc % ZX80_ROM_SPACE] || bus->in_program;
}

#endif
