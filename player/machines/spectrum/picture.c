#include "player/machines/spectrum/picture.h"

#include <string.h>

#include "player/machines/spectrum/spectrum.h"

enum {
    HEIGHT = ULA_ROWS + 2 * BORDER_ROWS,
    COLUMNS = ULA_COLUMNS + 2 * BORDER_COLUMNS,
    CELL_TIME = 4,
    SCREEN_SIZE = ULA_ATTRIBUTES - ULA_BITMAP + ULA_ROWS / 8 * ULA_COLUMNS,
    ATTRIBUTE_BRIGHT = 0x40,
    ATTRIBUTE_FLASH = 0x80,
    BRIGHT = 8, /* in a colour's number */
    NORMAL_LEVEL = 0xD7,
};

void picture_watch(struct spectrum *zx)
{
    bool both_screens = zx->timex.control & (TIMEX_SECOND_SCREEN | TIMEX_FINE_COLOUR | TIMEX_WIDE);
    zx->beam.watched = 0;
    if (zx->output->picture != NULL)
        zx->beam.watched = SCREEN_SIZE + (both_screens ? TIMEX_SCREEN_STEP : 0);
}

static void set_up(struct picture *picture, bool wide)
{
    picture->width = COLUMNS * (wide ? 16 : 8);
    picture->height = HEIGHT;
    memset(picture->palette, 0, sizeof picture->palette);
    for (unsigned colour = 0; colour < 16; colour++) {
        uint32_t channels = (colour & 2 ? 0x010000 : 0) | (colour & 4 ? 0x0100 : 0) | (colour & 1);
        picture->palette[colour] = channels * (colour & BRIGHT ? 0xFF : NORMAL_LEVEL);
    }
}

/* Sixteen half pixels, which is the 2068's finest, and their two colours. */
struct cell {
    uint16_t bits;
    uint8_t ink, paper;
};

static uint16_t double_bits(unsigned bits)
{
    bits = (bits | bits << 4) & 0x0F0F;
    bits = (bits | bits << 2) & 0x3333;
    bits = (bits | bits << 1) & 0x5555;
    return bits * 3;
}

static struct cell wide_cell(const struct spectrum *zx, uint16_t bits)
{
    uint8_t ink = (zx->timex.control >> TIMEX_WIDE_INK_SHIFT & 7) | BRIGHT;
    return (struct cell){ bits, ink, ink ^ 7 };
}

static struct cell cell_at(const struct spectrum *zx, unsigned y, unsigned column)
{
    uint8_t mode = zx->timex.control;
    if (y >= ULA_ROWS || column >= ULA_COLUMNS)
        return mode & TIMEX_WIDE ? wide_cell(zx, 0)
                                 : (struct cell){ .paper = zx->ula.port & ULA_BORDER };

    const uint8_t *first = timex_home(zx, ULA_BITMAP);
    const uint8_t *second = timex_home(zx, ULA_BITMAP + TIMEX_SCREEN_STEP);
    const uint8_t *screen = mode & TIMEX_SECOND_SCREEN ? second : first;
    unsigned offset = ula_bitmap_offset(y, column);
    if (mode & TIMEX_WIDE)
        return wide_cell(zx, first[offset] << 8 | second[offset]);

    uint8_t attribute =
        mode & TIMEX_FINE_COLOUR ? second[offset] : screen[ula_attribute_offset(y, column)];
    uint8_t bright = attribute & ATTRIBUTE_BRIGHT ? BRIGHT : 0;
    uint8_t flip = attribute & ATTRIBUTE_FLASH && zx->beam.frames & FLASH_PHASE ? 0xFF : 0;
    return (struct cell){ double_bits(screen[offset] ^ flip), (attribute & 7) | bright,
                          (attribute >> 3 & 7) | bright };
}

static void draw(uint8_t *pixels, unsigned width, struct cell cell)
{
    unsigned step = 16 / width;
    memset(pixels, cell.paper, width);
    for (; cell.bits != 0; cell.bits <<= step, pixels++) {
        if (cell.bits & 0x8000)
            *pixels = cell.ink;
    }
}

/* How many cells the beam has started by this time. */
static unsigned cells_before(const struct spectrum *zx, uint32_t now)
{
    uint32_t start = zx->ula.first_pixel - BORDER_ROWS * ULA_LINE_TIME - BORDER_COLUMNS * CELL_TIME;
    if (now < start)
        return 0;
    unsigned row = (now - start) / ULA_LINE_TIME, time = (now - start) % ULA_LINE_TIME;
    return MIN(row * COLUMNS + MIN(time / CELL_TIME + 1, COLUMNS), HEIGHT * COLUMNS);
}

void picture_catch_up(struct spectrum *zx, uint32_t now)
{
    struct picture *picture = zx->output->picture;
    if (picture == NULL)
        return;
    if (zx->beam.cell == 0)
        set_up(picture, zx->timex.control & TIMEX_WIDE);
    unsigned width = picture->width / COLUMNS, end = cells_before(zx, now);
    for (unsigned cell = zx->beam.cell; cell < end; cell++) {
        draw(picture->pixels + cell * width, width,
             cell_at(zx, cell / COLUMNS - BORDER_ROWS, cell % COLUMNS - BORDER_COLUMNS));
    }
    zx->beam.cell = MAX(zx->beam.cell, end);
}

void picture_end_frame(struct spectrum *zx)
{
    picture_catch_up(zx, ULA_LONGEST_FRAME);
    zx->beam.cell = 0;
    zx->beam.frames++;
}
