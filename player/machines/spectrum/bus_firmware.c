/* The Z80 as it runs the firmware. */
#include "player/machines/spectrum/bus.h"
#include "player/machines/spectrum/opense.h"

Z80_INLINE uint8_t bus_read(z80_bus *bus, uint16_t address, uint32_t now)
{
    return bus_fetch(bus, address, now);
}

Z80_INLINE uint16_t bus_jump(z80_bus *bus, enum z80_jump kind, uint16_t from, uint16_t to)
{
    (void)from;
    return kind == Z80_INTERRUPT ? opense_interrupt(bus, to) : to;
}

Z80_HOST bool spectrum_run_cpu(struct spectrum *zx, uint32_t until)
{
    return z80_run(&zx->cpu, zx, until);
}
