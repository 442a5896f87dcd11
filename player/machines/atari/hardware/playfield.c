/*
 * Eight pixels are painted at once, as the bytes of a 64-bit word. A table widens each bit of a
 * shape into a byte, and that picks between two words that are full of one colour each:
 *
 *     shape $A0    FF 00 FF 00 00 00 00 00
 *     result       9A 94 9A 94 94 94 94 94     with $9A for a set bit, and $94 for a clear one
 *
 * A mode with four colours picks three times. Collisions use the shapes, and need no pixels.
 */
#include "player/machines/atari/hardware/playfield.h"

#include <string.h>

#define MASK(b, bit) (((b) >> (bit)&1) * 0xFF)
#define MASKS_1(b)                                                                          \
    {                                                                                       \
        MASK(b, 7), MASK(b, 6), MASK(b, 5), MASK(b, 4), MASK(b, 3), MASK(b, 2), MASK(b, 1), \
            MASK(b, 0)                                                                      \
    }
#define MASKS_4(b) MASKS_1(b), MASKS_1((b) + 1), MASKS_1((b) + 2), MASKS_1((b) + 3)
#define MASKS_16(b) MASKS_4(b), MASKS_4((b) + 4), MASKS_4((b) + 8), MASKS_4((b) + 12)
#define MASKS_64(b) MASKS_16(b), MASKS_16((b) + 16), MASKS_16((b) + 32), MASKS_16((b) + 48)

static const uint8_t pixel_masks[256][8] = { MASKS_64(0), MASKS_64(64), MASKS_64(128),
                                             MASKS_64(192) };

const uint8_t doubled_bits[16] = { 0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F,
                                   0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF };

/* A cell shows this many colour clocks after the cycle in which its character is fetched. */
#define DISPLAY_DELAY 12

/* Some cells of the line, and where the first one's pixels go. */
struct cell_run {
    const uint8_t *shapes, *codes;
    size_t count;
    uint8_t *pixels;
};

static inline uint64_t spread(uint8_t ink)
{
    return ink * UINT64_C(0x0101010101010101);
}

static inline uint64_t get(const uint8_t *pixels)
{
    uint64_t eight;

    memcpy(&eight, pixels, sizeof eight);
    return eight;
}

static inline uint64_t pick(unsigned bits, uint64_t clear, uint64_t set)
{
    return clear ^ ((clear ^ set) & get(pixel_masks[bits]));
}

static inline void put(uint8_t *pixels, uint64_t eight)
{
    memcpy(pixels, &eight, sizeof eight);
}

static void paint_fine(struct cell_run cells, uint8_t clear, uint8_t set)
{
    for (size_t i = 0; i < cells.count; i++)
        put(&cells.pixels[i * 8], pick(cells.shapes[i], spread(clear), spread(set)));
}

/* Two bits to a colour clock. Where a code has its top bit, the last ink is `other`. */
static void paint_pairs(struct cell_run cells, const uint8_t inks[4], uint8_t other)
{
    uint64_t ink[4] = { spread(inks[0]), spread(inks[1]), spread(inks[2]), spread(inks[3]) };

    for (size_t i = 0; i < cells.count; i++) {
        unsigned low = (cells.shapes[i] & 0x55U) * 3, high = (cells.shapes[i] >> 1 & 0x55U) * 3;
        uint64_t last = cells.codes[i] & 0x80 ? spread(other) : ink[3];

        put(&cells.pixels[i * 8], pick(high, pick(low, ink[0], ink[1]), pick(low, ink[2], last)));
    }
}

/* A bit to a colour clock, in the ink that the code's top two bits choose. */
static void paint_broad(struct cell_run cells, uint8_t clear, const uint8_t inks[4])
{
    for (size_t i = 0; i < cells.count; i++) {
        uint64_t set = spread(inks[cells.codes[i] >> 6]);
        unsigned shape = cells.shapes[i];

        put(&cells.pixels[i * 16], pick(doubled_bits[shape >> 4], spread(clear), set));
        put(&cells.pixels[i * 16 + 8], pick(doubled_bits[shape & 15], spread(clear), set));
    }
}

/* `bits` to a block that is `width` pixels wide, at most eight. */
static void paint_blocks(struct cell_run cells, const uint8_t inks[4], unsigned bits,
                         unsigned width)
{
    uint8_t *pixels = cells.pixels;

    for (size_t i = 0; i < cells.count; i++)
        for (unsigned left = 8; left > 0; left -= bits, pixels += width)
            put(pixels, spread(inks[cells.shapes[i] >> (left - bits) & ((1U << bits) - 1)]));
}

static void paint_cells(unsigned mode, struct cell_run cells, const struct playfield_inks *inks)
{
    const uint8_t *playfield = inks->playfield;
    const uint8_t four[] = { inks->background, playfield[0], playfield[1], playfield[2] };
    const uint8_t first_only[] = { playfield[0], playfield[0], playfield[0], playfield[0] };

    if (antic_modes[mode].high_resolution && inks->pairs)
        paint_pairs(cells, playfield, playfield[3]);
    else if (antic_modes[mode].high_resolution)
        paint_fine(cells, playfield[2], inks->lit);
    else if (antic_modes[mode].step == 2)
        paint_pairs(cells, four, playfield[mode < FIRST_BITMAP_MODE ? 3 : 2]);
    else if (mode < FIRST_BITMAP_MODE)
        paint_broad(cells, inks->background, playfield);
    else if (mode > 10)
        paint_broad(cells, inks->background, first_only);
    else
        paint_blocks(cells, four, mode == 9 ? 1 : 2, mode == 8 ? 8 : 4);
}

/* Where the fetched cells lie, in colour clocks, and which part of that shows. */
struct playfield_layout {
    unsigned origin, shift; /* from cells to clocks */
    unsigned left, right;
    const uint8_t *shapes;
};

static inline struct playfield_layout layout_of(const struct antic *antic)
{
    static const struct {
        uint8_t left, right;
    } windows[] = { { 0, 0 }, { 64, 192 }, { 48, 208 }, { 44, 224 } };
    unsigned width = antic->dmactl & DMACTL_WIDTH, shift = antic->request.step / 4 + 2;
    unsigned origin = 2 * antic->request.start + DISPLAY_DELAY +
                      (antic->instruction & LIST_HSCROLL ? antic->hscrol & 1 : 0);
    unsigned end = origin + ((unsigned)antic->cells_fetched << shift);
    const uint8_t *shapes = antic_in_bitmap(antic) ? antic->buffer : antic->glyphs;

    return (struct playfield_layout){ origin, shift, MAX(origin, windows[width].left),
                                      MIN(end, windows[width].right), shapes };
}

void playfield_paint(const struct antic *antic, const struct playfield_inks *inks, unsigned from,
                     unsigned to, uint8_t pixels[LINE_PIXELS])
{
    struct playfield_layout layout = layout_of(antic);
    size_t left = MAX(from, layout.left), right = MIN(to, layout.right);

    if (left < right) {
        size_t first = (left - layout.origin) >> layout.shift;
        size_t last = (right - 1 - layout.origin) >> layout.shift;
        struct cell_run cells = { &layout.shapes[first], &antic->buffer[first], last - first + 1,
                                  &pixels[2 * (layout.origin + (first << layout.shift))] };

        paint_cells(antic->instruction & LIST_MODE, cells, inks);
    } else {
        left = right = to;
    }
    if (from < left)
        memset(&pixels[2 * (size_t)from], inks->background, 2 * (left - from));
    if (right < to)
        memset(&pixels[2 * right], inks->background, 2 * (to - right));
}

void playfield_paint_masked(const struct antic *antic, const struct playfield_inks *inks,
                            struct clock_mask mask, uint8_t pixels[LINE_PIXELS])
{
    uint8_t fresh[LINE_PIXELS];
    unsigned length = (mask.clocks & 0xFFFFFF) == 0 ? 8 : (mask.clocks & 0xFFFF) == 0 ? 16 : 32;

    playfield_paint(antic, inks, mask.from, mask.from + length, fresh);
    for (size_t at = 2 * (size_t)mask.from; mask.clocks != 0; mask.clocks <<= 4, at += 8)
        put(&pixels[at], pick(doubled_bits[mask.clocks >> 28], get(&pixels[at]), get(&fresh[at])));
}

/* Which bits of the next cell's shape the clocks at the top of the word fall on. */
static inline unsigned covered_bits(uint64_t clocks, unsigned shift)
{
    unsigned bits = 0;

    if (shift == 2)
        return doubled_bits[clocks >> 60];
    if (shift == 3)
        return (unsigned)(clocks >> 56);
    for (unsigned i = 0; i < 8; i++, clocks <<= 2)
        bits = bits << 1 | (clocks >> 62 != 0);
    return bits;
}

/* A bit for each value of the covered pairs of bits; a fifth for a 3 where the code has bit 7. */
static inline unsigned values_under(unsigned covered, unsigned shape, unsigned code)
{
    unsigned pairs = (covered | covered >> 1) & 0x55, low = shape & pairs,
             high = shape >> 1 & pairs;

    return ((low | high) != pairs) | ((low & ~high) != 0) << 1 | ((high & ~low) != 0) << 2 |
           ((low & high) != 0) << (3 + (code >> 7));
}

unsigned playfield_hits(const struct antic *antic, bool pairs, struct clock_mask mask)
{
    struct playfield_layout layout = layout_of(antic);
    unsigned mode = antic->instruction & LIST_MODE, found = 0;
    unsigned code_bits = mode < FIRST_BITMAP_MODE ? 0xFF : 0, cell_clocks = 1U << layout.shift;

    mask = mask_within(mask, layout.left, layout.right);
    if (mask.clocks == 0)
        return 0;

    unsigned into = MAX(mask.from, layout.origin) - layout.origin, cell = into >> layout.shift;
    uint64_t clocks = (uint64_t)mask.clocks << (32 - into % cell_clocks)
                                            << (layout.origin + into - mask.from);
    if (layout.shift != 2 && mode != 8 && mode != 10) {
        for (; clocks != 0; clocks <<= cell_clocks, cell++)
            found |= ((layout.shapes[cell] & covered_bits(clocks, layout.shift)) != 0)
                     << ((antic->buffer[cell] & code_bits) >> 6);
        return found;
    }
    for (; clocks != 0; clocks <<= cell_clocks, cell++)
        found |= values_under(covered_bits(clocks, layout.shift), layout.shapes[cell],
                              antic->buffer[cell] & code_bits);
    if (!antic_modes[mode].high_resolution)
        return found >> 1;
    if (pairs)
        return (found | (found & 16) >> 1) & 15;
    return found > 1 ? 1U << 2 : 0;
}
