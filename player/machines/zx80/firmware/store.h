/* The areas of RAM, which slide as things are added and taken away; and the program's lines. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_STORE_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_STORE_H

#include "player/machines/zx80/firmware/basic.h"

#define STACK_MARGIN 19

/*
 * Whether the display file may reach `end` with `rows` still to be added; if not, report 4.
 * `depth` is how far below our SP the original's is as it makes this test, which decides the byte
 * at which a program runs out of room.
 */
static inline bool zx80_fits(struct zx80 *m, unsigned end, unsigned rows, unsigned depth)
{
    bool fits = (uint16_t)(end + (uint8_t)(rows + STACK_MARGIN)) < (uint16_t)(m->cpu.sp - depth);
    if (!fits)
        set_report(m, REPORT_NO_ROOM);
    return fits;
}

/* The same, for `size` more bytes anywhere below the end of the display file. */
bool zx80_has_room(struct zx80 *m, unsigned size, unsigned depth);

/* Opens a gap before the byte at `address`. An area that starts there gets the gap. */
void zx80_insert(struct zx80 *m, unsigned address, unsigned size);
void zx80_remove(struct zx80 *m, unsigned address, unsigned size);

/* Adds to the work space, and returns the address; or 0 if there is no room. */
unsigned zx80_reserve(struct zx80 *m, unsigned size, unsigned depth);
void zx80_clear_work_space(struct zx80 *m);

/* How far it is from `address` to the next `code`. */
unsigned zx80_distance_to(const struct zx80 *m, unsigned address, unsigned code);

/* The line number at `address`, high byte first. What follows the program reads as a huge one. */
static inline unsigned zx80_line_number(const struct zx80 *m, unsigned address)
{
    return (unsigned)zx80_peek(m, address) << 8 | zx80_peek(m, address + 1);
}

unsigned zx80_line_size(const struct zx80 *m, unsigned address);

struct zx80_found_line {
    uint16_t address;  /* of the first line with at least that number, or of the program's end */
    uint16_t previous; /* of the line before, or the same if there is none */
};

struct zx80_found_line zx80_find_line(struct zx80 *m, unsigned number);

#endif
