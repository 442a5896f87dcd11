#include "player/machines/atari/objects.h"

/* Outside these colour clocks the beam is blanked, and nothing collides. */
#define FIRST_VISIBLE 34
#define END_VISIBLE 222

#define WIDTH_DOUBLE 1
#define WIDTH_ODD 2 /* as single, but it sticks if set in the middle of a wider pixel */
#define WIDTH_QUADRUPLE 3

static inline uint32_t widened(uint32_t bits, unsigned width)
{
    if (width == WIDTH_QUADRUPLE) {
        bits = (bits | bits << 12) & 0x000F000F;
        bits = (bits | bits << 6) & 0x03030303;
        return ((bits | bits << 3) & 0x11111111) * 15;
    }
    if (width == WIDTH_DOUBLE)
        return (uint32_t)doubled_bits[bits >> 4] << 24 | (uint32_t)doubled_bits[bits & 15] << 16;
    return bits << 24;
}

static inline unsigned phase_mask(unsigned width)
{
    return width == WIDTH_ODD ? 0 : width;
}

/* A shifter, some clocks after it began to show `bits`. */
static inline struct shifter shifted(unsigned bits, unsigned width, unsigned clocks)
{
    unsigned shifts = clocks >> (phase_mask(width) + 1) / 2;

    if (shifts >= 8 || (uint8_t)(bits << shifts) == 0)
        return (struct shifter){ 0, 0 };
    return (struct shifter){ (uint8_t)(bits << shifts), (uint8_t)(clocks & phase_mask(width)) };
}

static inline void add_image(struct images *images, unsigned object, struct patch patch,
                             unsigned to)
{
    patch = patch_within(patch, FIRST_VISIBLE, MIN(to, END_VISIBLE));
    if (patch.clocks != 0)
        images->items[images->count++] = (struct object_image){ patch, object };
}

/*
 * Shows the rest of a shifter's image. A clock adds one to the phase and masks it with the width,
 * and the bits shift when that gives 0.
 */
static void shift_on(struct shifter *shifter, unsigned object, unsigned width,
                     struct stretch stretch, struct images *images)
{
    if (shifter->bits == 0 || stretch.from >= stretch.to)
        return;
    if (width == WIDTH_ODD && ((shifter->phase + 1) & WIDTH_ODD)) {
        shifter->phase = WIDTH_ODD;
        for (unsigned at = stretch.from; at < stretch.to && shifter->bits >> 7; at += PATCH_CLOCKS)
            add_image(images, object, (struct patch){ at, UINT32_MAX }, stretch.to);
        return;
    }

    unsigned phase = shifter->phase & phase_mask(width);

    add_image(images, object,
              (struct patch){ stretch.from, widened(shifter->bits, width) << (phase + 1) },
              stretch.to);
    *shifter = shifted(shifter->bits, width, phase + stretch.to - stretch.from);
}

static inline void find_object(struct gtia *gtia, unsigned object, unsigned shape, unsigned width,
                               struct stretch stretch, struct images *images)
{
    struct shifter *shifter = &gtia->shifters[object];
    unsigned position = gtia->registers[GTIA_HPOSP0 + object];

    if (position >= stretch.from && position < stretch.to) {
        /* What is left of an earlier image shifts once more, and joins the new one. */
        if (shifter->bits != 0) {
            shift_on(shifter, object, width, (struct stretch){ stretch.from, position }, images);
            shape |= (uint8_t)(shifter->bits << 1);
        }
        add_image(images, object, (struct patch){ position, widened(shape, width) }, stretch.to);
        *shifter = shifted(shape, width, stretch.to - position - 1);
    } else {
        shift_on(shifter, object, width, stretch, images);
    }
}

void objects_find(struct gtia *gtia, struct stretch stretch, struct images *images)
{
    const uint8_t *registers = gtia->registers;
    bool shifting = gtia_is_shifting(gtia);

    images->count = 0;
    for (unsigned i = 0; i < PLAYER_COUNT; i++)
        if (registers[GTIA_GRAFP0 + i] != 0 || shifting)
            find_object(gtia, i, registers[GTIA_GRAFP0 + i], registers[GTIA_SIZEP0 + i] & 3,
                        stretch, images);
    for (unsigned i = 0; i < PLAYER_COUNT && (registers[GTIA_GRAFM] != 0 || shifting); i++)
        find_object(gtia, PLAYER_COUNT + i, (registers[GTIA_GRAFM] >> 2 * i & 3U) << 6,
                    registers[GTIA_SIZEM] >> 2 * i & 3, stretch, images);
}
