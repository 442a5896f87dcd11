#include "player/atari/playfield.h"

#include <string.h>

/* Eight pixels are painted at once, as the bytes of a word, through a mask for each bit. */
#define MASK(b, bit) (((b) >> (bit)&1) * 0xFF)
#define MASKS_1(b)                                                                          \
    {                                                                                       \
        MASK(b, 7), MASK(b, 6), MASK(b, 5), MASK(b, 4), MASK(b, 3), MASK(b, 2), MASK(b, 1), \
            MASK(b, 0)                                                                      \
    }
#define MASKS_4(b) MASKS_1(b), MASKS_1((b) + 1), MASKS_1((b) + 2), MASKS_1((b) + 3)
#define MASKS_16(b) MASKS_4(b), MASKS_4((b) + 4), MASKS_4((b) + 8), MASKS_4((b) + 12)
#define MASKS_64(b) MASKS_16(b), MASKS_16((b) + 16), MASKS_16((b) + 32), MASKS_16((b) + 48)

static const uint8_t masks[256][8] = { MASKS_64(0), MASKS_64(64), MASKS_64(128), MASKS_64(192) };

static const uint8_t doubled[16] = { 0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F,
                                     0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF };

/* A cell shows this many colour clocks after the cycle in which its character is fetched. */
#define DISPLAY_DELAY 12

/* Some cells of the line, and where the first one's pixels go. */
struct cells {
    const uint8_t *shapes, *codes;
    size_t count;
    uint8_t *pixels;
};

static inline uint64_t spread(uint8_t ink)
{
    return ink * UINT64_C(0x0101010101010101);
}

static inline uint64_t pick(unsigned bits, uint64_t clear, uint64_t set)
{
    uint64_t mask;

    memcpy(&mask, masks[bits], sizeof mask);
    return clear ^ ((clear ^ set) & mask);
}

static inline void put(uint8_t *pixels, uint64_t eight)
{
    memcpy(pixels, &eight, sizeof eight);
}

static void paint_fine(struct cells cells, uint8_t clear, uint8_t set)
{
    for (size_t i = 0; i < cells.count; i++)
        put(&cells.pixels[i * 8], pick(cells.shapes[i], spread(clear), spread(set)));
}

/* Two bits to a colour clock. Where a code has its top bit, the last ink is `other`. */
static void paint_pairs(struct cells cells, const uint8_t inks[4], uint8_t other)
{
    uint64_t ink[4] = { spread(inks[0]), spread(inks[1]), spread(inks[2]), spread(inks[3]) };

    for (size_t i = 0; i < cells.count; i++) {
        unsigned low = (cells.shapes[i] & 0x55U) * 3, high = (cells.shapes[i] >> 1 & 0x55U) * 3;
        uint64_t last = cells.codes[i] & 0x80 ? spread(other) : ink[3];

        put(&cells.pixels[i * 8], pick(high, pick(low, ink[0], ink[1]), pick(low, ink[2], last)));
    }
}

/* A bit to a colour clock, in the ink that the code's top two bits choose. */
static void paint_broad(struct cells cells, uint8_t clear, const uint8_t inks[4])
{
    for (size_t i = 0; i < cells.count; i++) {
        uint64_t set = spread(inks[cells.codes[i] >> 6]);
        unsigned shape = cells.shapes[i];

        put(&cells.pixels[i * 16], pick(doubled[shape >> 4], spread(clear), set));
        put(&cells.pixels[i * 16 + 8], pick(doubled[shape & 15], spread(clear), set));
    }
}

/* `bits` to a block that is `width` pixels wide, at most eight. */
static void paint_blocks(struct cells cells, const uint8_t inks[4], unsigned bits, unsigned width)
{
    uint8_t *pixels = cells.pixels;

    for (size_t i = 0; i < cells.count; i++)
        for (unsigned left = 8; left > 0; left -= bits, pixels += width)
            put(pixels, spread(inks[cells.shapes[i] >> (left - bits) & ((1U << bits) - 1)]));
}

static void paint_cells(unsigned mode, struct cells cells, const struct inks *inks)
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

void playfield_paint(const struct antic *antic, const struct inks *inks, unsigned from, unsigned to,
                     uint8_t pixels[LINE_PIXELS])
{
    static const struct {
        uint8_t left, right;
    } windows[] = { { 0, 0 }, { 64, 192 }, { 48, 208 }, { 44, 224 } };
    unsigned mode = antic->instruction & LIST_MODE, width = antic->dmactl & DMACTL_WIDTH;
    unsigned shift = antic->request.step / 4 + 2; /* from cells to colour clocks */
    unsigned origin = 2 * antic->request.start + DISPLAY_DELAY +
                      (antic->instruction & LIST_HSCROLL ? antic->hscrol & 1 : 0);
    unsigned end = origin + ((unsigned)antic->cells_fetched << shift);
    size_t left = MAX(MAX(from, origin), windows[width].left);
    size_t right = MIN(MIN(to, end), windows[width].right);

    if (left < right) {
        size_t first = (left - origin) >> shift, last = (right - 1 - origin) >> shift;
        const uint8_t *shapes = mode < FIRST_BITMAP_MODE ? antic->glyphs : antic->buffer;
        struct cells cells = { &shapes[first], &antic->buffer[first], last - first + 1,
                               &pixels[2 * (origin + (first << shift))] };

        paint_cells(mode, cells, inks);
    } else {
        left = right = to;
    }
    if (from < left)
        memset(&pixels[2 * from], inks->background, 2 * (left - from));
    if (right < to)
        memset(&pixels[2 * right], inks->background, 2 * (to - right));
}
