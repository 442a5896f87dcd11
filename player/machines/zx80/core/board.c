#include "player/machines/zx80/core/board.h"

typedef struct zx80 z80_bus;
#define Z80_FOLLOWED
#include "player/cpu/z80_core.h"

/* More NOPs in a row than a display routine pads with. */
#define EMPTY_RUN 64

#define PORT_PAL 0x40
#define PORT_UNUSED 0x20

Z80_INLINE uint8_t bus_read(z80_bus *bus, uint16_t address, uint32_t now)
{
    (void)now;
    return zx80_peek(bus, address);
}

Z80_INLINE uint8_t bus_operand(z80_bus *bus, uint16_t address, uint32_t now)
{
    return bus_read(bus, address, now);
}

Z80_INLINE uint16_t bus_jump(z80_bus *bus, enum z80_jump kind, uint16_t from, uint16_t to)
{
    if (bus->in_program && kind != Z80_INTERRUPT)
        jumps_add(&bus->jumps, kind, from, to);
    return to;
}

Z80_INLINE void bus_write(z80_bus *bus, uint16_t address, uint8_t value, uint32_t now)
{
    (void)now;
    zx80_poke(bus, address, value);
}

/* The pattern comes from the ROM, at the page in I. */
static void draw(struct zx80 *m, uint8_t code, uint32_t now)
{
    unsigned address = (m->cpu.i & 0xFEU) << 8 | code % ZX80_GLYPH_COUNT << 3 | m->tv.glyph_row;
    zx80_tv_draw(&m->tv, m->base.cycles + now, code, m->rom[address % ZX80_ROM_SIZE]);
}

Z80_INLINE uint8_t bus_fetch(z80_bus *bus, uint16_t address, uint32_t now)
{
    uint8_t opcode = zx80_peek(bus, address);
    if (Z80_RARELY(address >= ZX80_DISPLAY_ECHO) && zx80_is_glyph(opcode)) {
        draw(bus, opcode, now);
        return 0; /* NOP */
    }
    return opcode;
}

uint64_t zx80_keys_down(struct zx80 *m)
{
    if (m->in_program)
        return m->keys | zx80_typist_keys_for_program(&m->typist);
    /* The editor gets the host's keys through the typist too. */
    return (m->watch.is_waiting ? zx80_typist_keys_for_firmware(&m->typist) : 0) |
           (m->watch.is_waiting && !m->watch.is_interpreting ? 0 : m->keys);
}

static uint8_t read_keyboard(struct zx80 *m, uint16_t port, uint64_t now)
{
    uint64_t keys = zx80_keys_down(m);
    unsigned down = 0;
    for (unsigned row = 0; row < 8; row++) {
        if ((port >> (8 + row) & 1) == 0)
            down |= (unsigned)(keys >> (ZX80_ROW_KEYS * row));
    }
    zx80_tv_start_sync(&m->tv, now);
    return (uint8_t)((~down & 0x1F) | PORT_UNUSED | (m->is_pal ? PORT_PAL : 0));
}

Z80_INLINE uint8_t bus_in(z80_bus *bus, uint16_t port, uint32_t now)
{
    return port % 2 == 0 ? read_keyboard(bus, port, bus->base.cycles + now) : 0xFF;
}

Z80_INLINE void bus_out(z80_bus *bus, uint16_t port, uint8_t value, uint32_t now)
{
    (void)port;
    (void)value;
    zx80_tv_end_sync(&bus->tv, bus->base.cycles + now);
}

/* INT is wired to A6, which carries bit 6 of R during a refresh. */
Z80_INLINE bool bus_interrupt(z80_bus *bus, uint32_t now, uint8_t refresh)
{
    (void)now;
    return bus->cpu.iff1 && (refresh & 0x40) == 0;
}

Z80_INLINE uint8_t bus_acknowledge(z80_bus *bus, uint32_t now)
{
    zx80_tv_start_line(&bus->tv, bus->base.cycles + now);
    return 0xFF;
}

/* Zeros that came from tape are the program's own: they are the spaces of a REM. */
bool zx80_is_empty(const struct zx80 *m, uint16_t address)
{
    if ((address & ZX80_RAM) == 0 || address >= ZX80_DISPLAY_ECHO ||
        (address & m->ram_mask) < m->tape_len)
        return false;
    unsigned count = 0;
    while (count < EMPTY_RUN && zx80_peek(m, address + count) == 0)
        count++;
    return count == EMPTY_RUN;
}

/* It also stops where the firmware and a program hand over. The display file belongs to neither. */
Z80_INLINE bool bus_traps(z80_bus *bus, uint16_t pc)
{
    if ((pc & ZX80_RAM) != 0)
        return pc < ZX80_DISPLAY_ECHO &&
               (!bus->in_program || (zx80_peek(bus, pc) == 0 && zx80_is_empty(bus, pc)));
    return bus->traps[pc % ZX80_ROM_SIZE] || bus->in_program;
}

Z80_HOST bool zx80_run_cpu(struct zx80 *m, uint32_t until)
{
    for (;;) {
        uint32_t start = m->cpu.clock;
        bool trapped = z80_run(&m->cpu, m, until);
        if (m->in_program)
            m->base.program_cycles += m->cpu.clock - start;
        if (!trapped)
            return false;
        m->in_program = (m->cpu.pc & ZX80_RAM) != 0;
        if (m->in_program && jumps_last(&m->jumps).kind == JUMP_STATEMENT &&
            m->watch.is_interpreting)
            jumps_add(&m->jumps, JUMP_USR, 0, m->cpu.pc);
        if (m->in_program ? m->watch.is_waiting || zx80_is_empty(m, m->cpu.pc)
                          : m->traps[m->cpu.pc % ZX80_ROM_SIZE])
            return true;
    }
}

void zx80_save_tape(struct zx80 *m)
{
    m->tape_len = MIN((uint16_t)(zx80_word(m, ZX80_E_LINE) - ZX80_RAM), ZX80_MAX_RAM);
    for (unsigned i = 0; i < m->tape_len; i++)
        m->tape[i] = zx80_peek(m, ZX80_RAM + i);
    m->has_saved = true;
}

void zx80_load_tape(struct zx80 *m)
{
    for (unsigned i = 0; i < m->tape_len; i++)
        zx80_poke(m, ZX80_RAM + i, m->tape[i]);
}
