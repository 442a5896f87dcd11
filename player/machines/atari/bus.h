/*
 * The CPU's way to the chips, and the clock that they share.
 *
 * ANTIC and GTIA work only when they must: at a line's end, or before something changes that they
 * would have read. So writes to the pages of the font and the objects come to the bus too.
 */
#ifndef PLAYER_MACHINES_ATARI_BUS_H
#define PLAYER_MACHINES_ATARI_BUS_H

#include "player/machines/atari/atari.h"

#define PICTURE_WIDTH (2 * (PICTURE_RIGHT - PICTURE_LEFT))
#define PICTURE_HEIGHT (VERTICAL_BLANK_LINE - FIRST_DISPLAY_LINE)

/* What lasts only for a frame's run, and so may hold pointers. */
struct bus {
    struct atari *atari;
    uint8_t *pixels; /* NULL for no picture */
    bool frame_done;
};

/* For `struct m6502_bus`, with a `struct bus` as the machine. */
uint8_t bus_read(void *context, uint16_t address);
void bus_write(void *context, uint16_t address, uint8_t value);

/* From outside the machine. Only a poke has any effect. */
uint8_t bus_peek(const struct atari *atari, uint16_t address);
void bus_poke(struct atari *atari, uint16_t address, uint8_t value);

/* Finishes the scan line and starts the next. */
void bus_next_line(struct bus *bus);

/* Brings POKEY and the serial bus up to a cycle, and passes any interrupt on to the CPU. */
void bus_run_devices(struct atari *atari, uint64_t now);

/* Before any change to memory or a register that could alter a collision. */
void bus_disturb(struct atari *atari, unsigned cycle);

/* After a change to where ANTIC finds its font and its objects. */
void bus_share_pages(struct atari *atari);

/* After a change to the joysticks or the cartridge. */
void bus_update_triggers(struct atari *atari);

/* The CPU's time at a cycle of this scan line. */
static inline uint64_t bus_time_of(const struct atari *atari, unsigned cycle)
{
    return atari->line_time + dma_plan(&atari->antic.dma)->free_before[cycle];
}

/* The cycle of this scan line at which the CPU stands, if it has not yet passed the end. */
static inline unsigned bus_cycle(const struct atari *atari)
{
    uint64_t time = MIN(atari->cpu.time, atari->line_end - 1);

    return dma_plan(&atari->antic.dma)->cycle_of[time - atari->line_time];
}

/* The CPU may have run on into a later line. Returns its cycle there. */
static inline unsigned bus_catch_up(struct bus *bus)
{
    while (bus->atari->cpu.time >= bus->atari->line_end)
        bus_next_line(bus);
    return bus_cycle(bus->atari);
}

#endif
