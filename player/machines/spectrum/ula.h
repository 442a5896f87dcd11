/* The ULA's timing and its port, and the other things that answer IN and OUT. */
#ifndef PLAYER_MACHINES_SPECTRUM_ULA_H
#define PLAYER_MACHINES_SPECTRUM_ULA_H

#include "player/machine/machine.h"

struct spectrum;

enum {
    ULA_LINE_TIME = 224, /* T-states, as are all times here, counted from the interrupt */
    ULA_INTERRUPT_TIME = 32,
    ULA_LONGEST_FRAME = 312 * ULA_LINE_TIME,
    ULA_LONGEST_OVERRUN = 256, /* of the instruction that ends a frame */
    ULA_PORT = 0xFE,
    ULA_ROWS = 192,
    ULA_COLUMNS = 32,
    ULA_BITMAP = 0x4000,
    ULA_ATTRIBUTES = 0x5800,
    ULA_SCREEN_END = 0x5B00,
};

/* What is written to port FE. */
enum {
    ULA_BORDER = 0x07,
    ULA_SPEAKER = 0x10,
};

struct ula {
    uint32_t interrupt_end;
    uint32_t first_pixel;
    uint32_t waited; /* T-states lost to contention; it may wrap */
    uint8_t port;
    uint8_t delays[ULA_LONGEST_FRAME + ULA_LONGEST_OVERRUN]; /* for an access at each time */
};

/* Also sets the machine's clock rate and frame length. */
void ula_start(struct spectrum *zx, enum video video);

static inline bool ula_contends(uint16_t address)
{
    return (address & 0xC000) == 0x4000;
}

/* Where a byte of the picture is, from the start of the bitmap. */
static inline unsigned ula_bitmap_offset(unsigned y, unsigned column)
{
    return (y & 0xC0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2 | column;
}

static inline unsigned ula_attribute_offset(unsigned y, unsigned column)
{
    return ULA_ATTRIBUTES - ULA_BITMAP + y / 8 * ULA_COLUMNS + column;
}

/* The wait states among `count` single T-states with a contended address on the bus. */
unsigned ula_idle_wait(struct ula *ula, uint32_t now, unsigned count);
unsigned ula_port_wait(struct ula *ula, uint16_t port, uint32_t now);

uint8_t ula_in(struct spectrum *zx, uint16_t port, uint32_t now);
void ula_out(struct spectrum *zx, uint16_t port, uint8_t value, uint32_t now);

#endif
