/* Turns what ANTIC has fetched for a scan line into pixels, two to a colour clock. */
#ifndef PLAYER_ATARI_PLAYFIELD_H
#define PLAYER_ATARI_PLAYFIELD_H

#include "player/atari/antic.h"

#define LINE_CLOCKS (2 * LINE_CYCLES)

/* With room for a last cell that hangs over the end. */
#define LINE_PIXELS (2 * (LINE_CLOCKS + 32))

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

#endif
