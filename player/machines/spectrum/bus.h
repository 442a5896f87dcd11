/*
 * The Z80, compiled around the Spectrum's memory and ports. It is compiled twice, so that BASIC
 * pays nothing for what is watched in machine code: bus_firmware.c and bus_program.c each include
 * this, and add their own bus_read and bus_jump.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_BUS_H
#define PLAYER_MACHINES_SPECTRUM_BUS_H

#include "player/machines/spectrum/spectrum.h"

typedef struct spectrum z80_bus;
#define Z80_CONTENDED
#define Z80_FOLLOWED
#include "player/cpu/z80_core.h"

Z80_INLINE uint8_t bus_fetch(z80_bus *bus, uint16_t address, uint32_t now)
{
    (void)now;
    return bus->memory[address];
}

Z80_INLINE uint8_t bus_operand(z80_bus *bus, uint16_t address, uint32_t now)
{
    return bus_fetch(bus, address, now);
}

Z80_INLINE void bus_write(z80_bus *bus, uint16_t address, uint8_t value, uint32_t now)
{
    if (Z80_RARELY((uint16_t)(address - ULA_BITMAP) < bus->beam.watched))
        picture_catch_up(bus, now);
    spectrum_poke(bus, address, value);
}

Z80_INLINE uint8_t bus_in(z80_bus *bus, uint16_t port, uint32_t now)
{
    return ula_in(bus, port, now);
}

Z80_INLINE void bus_out(z80_bus *bus, uint16_t port, uint8_t value, uint32_t now)
{
    ula_out(bus, port, value, now);
}

Z80_INLINE bool bus_interrupt(z80_bus *bus, uint32_t now, uint8_t refresh)
{
    (void)refresh;
    return now < bus->ula.interrupt_end;
}

Z80_INLINE uint8_t bus_acknowledge(z80_bus *bus, uint32_t now)
{
    (void)bus;
    (void)now;
    return 0xFF;
}

Z80_INLINE bool bus_traps(z80_bus *bus, uint16_t pc)
{
    return bus->marks[pc] & bus->stop_mask;
}

Z80_INLINE unsigned bus_wait(z80_bus *bus, uint16_t address, uint32_t now)
{
    if (!Z80_RARELY(ula_contends(address)))
        return 0;
    bus->ula.waited += bus->ula.delays[now];
    return bus->ula.delays[now];
}

Z80_INLINE unsigned bus_idle_wait(z80_bus *bus, uint16_t address, uint32_t now, unsigned count)
{
    if (count == 1)
        return bus_wait(bus, address, now);
    return Z80_RARELY(ula_contends(address)) ? ula_idle_wait(&bus->ula, now, count) : 0;
}

Z80_INLINE unsigned bus_port_wait(z80_bus *bus, uint16_t port, uint32_t now)
{
    return ula_port_wait(&bus->ula, port, now);
}

#endif
