/* Turns what ANTIC has fetched for a scan line into pixels, two to a colour clock. */
#ifndef PLAYER_MACHINES_ATARI_PLAYFIELD_H
#define PLAYER_MACHINES_ATARI_PLAYFIELD_H

#include "player/machines/atari/antic.h"

#define LINE_CLOCKS (2 * LINE_CYCLES)

/* With room for a last cell that hangs over the end. */
#define LINE_PIXELS (2 * (LINE_CLOCKS + 32))

#define PATCH_CLOCKS 32

/* Some of 32 colour clocks, the first as the top bit. */
struct patch {
    unsigned from;
    uint32_t clocks;
};

/* Each of four bits, twice. */
extern const uint8_t doubled_bits[16];

/* What to paint each kind of pixel with. */
struct inks {
    uint8_t background;
    uint8_t playfield[4];
    uint8_t lit; /* a set pixel of a high-resolution mode; a clear one is playfield 2 */
    bool pairs;  /* instead, each pair of such pixels picks one of the four playfields */
};

/* Paints the colour clocks from `from` and before `to`, and may spoil pixels on either side. */
void playfield_paint(const struct antic *antic, const struct inks *inks, unsigned from, unsigned to,
                     uint8_t pixels[LINE_PIXELS]);

/* Paints the patch's clocks, and no others. */
void playfield_paint_patch(const struct antic *antic, const struct inks *inks, struct patch patch,
                           uint8_t pixels[LINE_PIXELS]);

/* A bit for each playfield that an object would collide with. `pairs` is as in `struct inks`. */
unsigned playfield_hits(const struct antic *antic, bool pairs, struct patch patch);

static inline struct patch patch_within(struct patch patch, unsigned from, unsigned to)
{
    if (to <= patch.from || from >= patch.from + PATCH_CLOCKS)
        patch.clocks = 0;
    if (from > patch.from && patch.clocks != 0)
        patch.clocks &= UINT32_MAX >> (from - patch.from);
    if (to < patch.from + PATCH_CLOCKS && patch.clocks != 0)
        patch.clocks &= ~(UINT32_MAX >> (to - patch.from));
    return patch;
}

/* The other patch's clocks, lined up with this one's. */
static inline uint32_t patch_overlap(struct patch patch, struct patch other)
{
    if (other.from >= patch.from)
        return other.from - patch.from < PATCH_CLOCKS ? other.clocks >> (other.from - patch.from)
                                                      : 0;
    return patch.from - other.from < PATCH_CLOCKS ? other.clocks << (patch.from - other.from) : 0;
}

#endif
