/* The Z80 as it runs the program's own machine code, which machine_code.c follows. */
#include "player/machines/spectrum/bus.h"
#include "player/machines/spectrum/opense.h"

Z80_INLINE uint8_t bus_read(z80_bus *bus, uint16_t address, uint32_t now)
{
    if (Z80_RARELY(address < SYS_UDG) && (address < SPECTRUM_ROM_SIZE || address >= SYS_KSTATE))
        return machine_code_read(bus, address);
    return bus_fetch(bus, address, now);
}

Z80_INLINE uint16_t bus_jump(z80_bus *bus, enum z80_jump kind, uint16_t from, uint16_t to)
{
    if (kind == Z80_INTERRUPT)
        to = opense_interrupt(bus, to);
    if (kind != Z80_JR) /* which is the commonest, and cannot go far */
        jumps_add(&bus->code.jumps, kind, from, to);
    return to;
}

Z80_HOST bool spectrum_run_program(struct spectrum *zx, uint32_t until)
{
    return z80_run(&zx->cpu, zx, until);
}
