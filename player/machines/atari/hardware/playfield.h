/*
 * The signal from ANTIC to GTIA: turns the bytes fetched for a scan line into pixels, two to a
 * colour clock, and finds which playfields lie under an object.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_PLAYFIELD_H
#define PLAYER_MACHINES_ATARI_HARDWARE_PLAYFIELD_H

#include "player/machines/atari/hardware/antic.h"

#define LINE_CLOCKS (2 * LINE_CYCLES)

/* With room for a last cell that hangs over the end. */
#define LINE_PIXELS (2 * (LINE_CLOCKS + 32))

#define MASK_CLOCKS 32

/* A set of colour clocks among the 32 that start at `from`. The first is the top bit. */
struct clock_mask {
    unsigned from;
    uint32_t clocks;
};

/* Maps the bits abcd to aabbccdd. */
extern const uint8_t doubled_bits[16];

/* What to paint each kind of pixel with. */
struct playfield_inks {
    uint8_t background;
    uint8_t playfield[4];
    uint8_t lit; /* a set pixel of a high-resolution mode; a clear one is playfield 2 */
    bool pairs;  /* instead, each pair of such pixels picks one of the four playfields */
};

/* Paints the colour clocks from `from` and before `to`, and may spoil pixels on either side. */
void playfield_paint(const struct antic *antic, const struct playfield_inks *inks, unsigned from,
                     unsigned to, uint8_t pixels[LINE_PIXELS]);

/* Paints the mask's clocks, and no others. */
void playfield_paint_masked(const struct antic *antic, const struct playfield_inks *inks,
                            struct clock_mask mask, uint8_t pixels[LINE_PIXELS]);

/* A bit for each playfield that an object would collide with. `pairs` is as in `struct
 * playfield_inks`. */
unsigned playfield_hits(const struct antic *antic, bool pairs, struct clock_mask mask);

static inline struct clock_mask mask_within(struct clock_mask mask, unsigned from, unsigned to)
{
    if (to <= mask.from || from >= mask.from + MASK_CLOCKS)
        mask.clocks = 0;
    if (from > mask.from && mask.clocks != 0)
        mask.clocks &= UINT32_MAX >> (from - mask.from);
    if (to < mask.from + MASK_CLOCKS && mask.clocks != 0)
        mask.clocks &= ~(UINT32_MAX >> (to - mask.from));
    return mask;
}

/* The other mask's clocks, lined up with this one's. */
static inline uint32_t mask_overlap(struct clock_mask mask, struct clock_mask other)
{
    if (other.from >= mask.from)
        return other.from - mask.from < MASK_CLOCKS ? other.clocks >> (other.from - mask.from) : 0;
    return mask.from - other.from < MASK_CLOCKS ? other.clocks << (mask.from - other.from) : 0;
}

#endif
