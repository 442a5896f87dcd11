/* The Z80, and what is wired to it. */
#include "player/machines/zx80/hardware/board.h"

typedef struct zx80_board z80_bus;
#define Z80_FOLLOWED
#include "player/cpu/z80_core.h"

/* More NOPs in a row than a display routine pads with. */
#define EMPTY_RUN 64

#define PORT_PAL 0x40
#define PORT_UNUSED 0x20

Z80_INLINE uint8_t bus_read(z80_bus *bus, uint16_t address, uint32_t now)
{
    (void)now;
    return zx80_board_read(bus, address);
}

Z80_INLINE uint8_t bus_operand(z80_bus *bus, uint16_t address, uint32_t now)
{
    return bus_read(bus, address, now);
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

/* The pattern comes from the ROM, at the page in I. */
static void draw(struct zx80_board *board, uint8_t code, uint32_t now)
{
    unsigned address =
        (board->cpu.i & 0xFEU) << 8 | code % ZX80_GLYPH_COUNT << 3 | board->tv.glyph_row;
    zx80_tv_draw(&board->tv, board->machine.cycles + now, code,
                 board->rom[address % ZX80_ROM_SIZE]);
}

Z80_INLINE uint8_t bus_fetch(z80_bus *bus, uint16_t address, uint32_t now)
{
    uint8_t opcode = zx80_board_read(bus, address);
    if (Z80_RARELY(address >= ZX80_DISPLAY_ECHO) && zx80_is_glyph(opcode)) {
        draw(bus, opcode, now);
        return 0; /* NOP */
    }
    return opcode;
}

static uint8_t read_keyboard(struct zx80_board *board, uint16_t port, uint64_t now)
{
    unsigned down = 0;
    board->was_polled |= board->in_program;
    for (unsigned row = 0; row < 8; row++) {
        if ((port >> (8 + row) & 1) == 0)
            down |= (unsigned)(board->keys >> (ZX80_ROW_KEYS * row));
    }
    zx80_tv_start_sync(&board->tv, now);
    return (uint8_t)((~down & 0x1F) | PORT_UNUSED | (board->is_pal ? PORT_PAL : 0));
}

Z80_INLINE uint8_t bus_in(z80_bus *bus, uint16_t port, uint32_t now)
{
    return port % 2 == 0 ? read_keyboard(bus, port, bus->machine.cycles + now) : 0xFF;
}

Z80_INLINE void bus_out(z80_bus *bus, uint16_t port, uint8_t value, uint32_t now)
{
    (void)port;
    (void)value;
    zx80_tv_end_sync(&bus->tv, bus->machine.cycles + now);
}

/* INT is wired to A6, which carries bit 6 of R during a refresh. */
Z80_INLINE bool bus_interrupt(z80_bus *bus, uint32_t now, uint8_t refresh)
{
    (void)now;
    return bus->cpu.iff1 && (refresh & 0x40) == 0;
}

Z80_INLINE uint8_t bus_acknowledge(z80_bus *bus, uint32_t now)
{
    zx80_tv_start_line(&bus->tv, bus->machine.cycles + now);
    return 0xFF;
}

/* Zeros that came from tape are the program's own: they are the spaces of a REM. */
bool zx80_is_empty(const struct zx80_board *board, uint16_t address)
{
    if ((address & ZX80_RAM) == 0 || address >= ZX80_DISPLAY_ECHO ||
        (address & board->ram_mask) < board->tape_len)
        return false;
    unsigned count = 0;
    while (count < EMPTY_RUN && zx80_board_read(board, address + count) == 0)
        count++;
    return count == EMPTY_RUN;
}

/* The display file belongs to neither the firmware nor the program, so it never stops the CPU. */
Z80_INLINE bool bus_traps(z80_bus *bus, uint16_t pc)
{
    if ((pc & ZX80_RAM) != 0)
        return pc < ZX80_DISPLAY_ECHO &&
               (!bus->in_program || (zx80_board_read(bus, pc) == 0 && zx80_is_empty(bus, pc)));
    return bus->traps[pc % ZX80_ROM_SIZE] || bus->in_program;
}

Z80_HOST bool zx80_board_run(struct zx80_board *board, uint32_t until)
{
    return z80_run(&board->cpu, board, until);
}

void zx80_save_tape(struct zx80_board *board, uint16_t end)
{
    board->tape_len = MIN((uint16_t)(end - ZX80_RAM), ZX80_MAX_RAM);
    for (unsigned i = 0; i < board->tape_len; i++)
        board->tape[i] = zx80_board_read(board, ZX80_RAM + i);
    board->has_saved = true;
}

void zx80_load_tape(struct zx80_board *board)
{
    for (unsigned i = 0; i < board->tape_len; i++)
        zx80_board_write(board, ZX80_RAM + i, board->tape[i]);
}
