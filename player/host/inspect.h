/* Looking into a stopped program, with the help of its map. */
#ifndef PLAYER_HOST_INSPECT_H
#define PLAYER_HOST_INSPECT_H

#include "common/media/srcmap.h"
#include "player/machine/machine.h"

#define MOST_CALLS 16

/* Addresses in a compiled program's own code: where it is, then each call that led there. */
struct calls {
    size_t count;
    uint16_t addresses[MOST_CALLS];
};

struct calls inspect_calls(const struct machine *machine, const struct srcmap *map);

/* The bytes of one value. A record is read a byte at a time. */
static inline unsigned inspect_width(enum srcmap_type type)
{
    return type == SRCMAP_CARD || type == SRCMAP_INT ? 2 : 1;
}

/* The number that these bits stand for in that type. */
long inspect_number(unsigned long bits, enum srcmap_type type);

/* Appends a line for each BASIC variable, or each global and each local of the routines called. */
void inspect_variables(const struct machine *machine, const struct srcmap *map, struct buf *text);

#endif
