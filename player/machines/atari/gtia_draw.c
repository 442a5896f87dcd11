/* Draws a stretch of a scan line, and notes what collides in it. */
#include "player/machines/atari/objects.h"
#include "player/machines/atari/priority.h"

enum gtia_mode {
    MODE_SHADES = 0x40,
    MODE_REGISTERS = 0x80,
    MODE_HUES = 0xC0,
};

static uint8_t *hits_of(struct gtia *gtia, unsigned object, enum gtia_register missiles)
{
    return &gtia->hits[missiles + (object ^ PLAYER_COUNT)];
}

static void collide_objects(struct gtia *gtia, const struct images *images)
{
    const struct object_image *end = images->items + images->count;

    /* Players come first, and missiles do not hit one another. */
    for (const struct object_image *a = images->items; a < end && a->object < PLAYER_COUNT; a++) {
        for (const struct object_image *b = a + 1; b < end; b++) {
            if (a->patch.clocks & patch_overlap(a->patch, b->patch)) {
                *hits_of(gtia, a->object, GTIA_M0PL) |= 1U << b->object;
                *hits_of(gtia, b->object, GTIA_M0PL) |= 1U << a->object;
            }
        }
    }
}

/* ANTIC's own modes */

/* Paints each part of an image that has the same company in one go. */
static void paint_image(struct gtia *gtia, const struct antic *antic, const struct images *images,
                        unsigned index, uint8_t *pixels)
{
    struct patch whole = images->items[index].patch;

    for (unsigned i = 0; i < index; i++)
        whole.clocks &= ~patch_overlap(whole, images->items[i].patch);
    while (whole.clocks != 0) {
        struct patch part = whole;
        uint32_t sample = whole.clocks & -whole.clocks;
        unsigned objects = 0;
        struct inks inks;

        for (unsigned i = index; i < images->count; i++) {
            uint32_t other = patch_overlap(whole, images->items[i].patch);

            objects |= other & sample ? 1U << images->items[i].object : 0;
            part.clocks &= other & sample ? other : ~other;
        }
        priority_inks(gtia, objects, &inks);
        playfield_paint_patch(antic, &inks, part, pixels);
        whole.clocks &= ~part.clocks;
    }
}

static void draw_plainly(struct gtia *gtia, const struct antic *antic, struct stretch shown,
                         const struct images *images, uint8_t *pixels)
{
    for (unsigned i = 0; i < images->count && antic->cells_fetched != 0; i++)
        *hits_of(gtia, images->items[i].object, GTIA_M0PF) |=
            playfield_hits(antic, gtia->lost_high_resolution, images->items[i].patch);
    if (pixels == NULL)
        return;

    struct inks inks;
    priority_inks(gtia, 0, &inks);
    playfield_paint(antic, &inks, shown.from, shown.to, pixels);
    for (unsigned i = 0; i < images->count; i++)
        paint_image(gtia, antic, images, i, pixels);
}

/* GTIA's modes: four bits to a pixel, from the two that ANTIC sends in each of two colour clocks */

#define SENT_PLAYFIELD 0x10 /* with the two bits; the background sends 0 as playfield 0 does */

struct wide_line {
    unsigned mode, late;
    uint8_t sent[LINE_PIXELS];
};

static inline unsigned wide_value(const struct wide_line *line, size_t clock)
{
    const uint8_t *pair = &line->sent[2 * ((clock - line->late) & ~(size_t)1)];

    return (pair[0] & 3U) << 2 | pair[2];
}

/* Only the mode that picks registers has playfields, and they need one in the second clock. */
static unsigned wide_playfields(unsigned mode, unsigned value)
{
    return mode == MODE_REGISTERS && (value & 4) && (value & SENT_PLAYFIELD) ? 1U << (value & 3)
                                                                             : 0;
}

static inline uint8_t tinted(uint8_t background, unsigned mode, unsigned level)
{
    if (mode == MODE_SHADES)
        return (uint8_t)(background | level);
    return level == 0 ? background & 0xF0 : (uint8_t)(background | level << 4);
}

static uint8_t wide_colour(const struct gtia *gtia, unsigned mode, unsigned value, unsigned objects)
{
    unsigned level = value & 15;

    if (mode == MODE_REGISTERS)
        return priority_colour(gtia, objects | (level < PLAYER_COUNT ? 1U << level : 0),
                               wide_playfields(mode, value));

    uint8_t colour = priority_colour(gtia, objects, 0);
    bool has_player = gtia->registers[GTIA_PRIOR] & PRIOR_FIFTH_PLAYER ? objects & 15 : objects;
    return has_player ? colour : tinted(colour, mode, level);
}

/* As wide_colour() would with no objects, but a whole pixel at a time. */
static void paint_wide(const struct gtia *gtia, const struct wide_line *line, struct stretch shown,
                       uint8_t *pixels)
{
    static const uint8_t registers[2 * SENT_PLAYFIELD] = {
        0, 1, 2, 3, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, /* the second clock is background */
        0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 4, 5, 6, 7,
    };
    uint8_t colours[2 * SENT_PLAYFIELD], background = gtia->registers[GTIA_COLBK];

    for (unsigned value = 0; value < COUNT_OF(colours); value++)
        colours[value] = line->mode == MODE_REGISTERS
                             ? gtia->registers[GTIA_COLPM0 + registers[value]]
                             : tinted(background, line->mode, value & 15);
    for (size_t clock = shown.from - (shown.from - line->late) % 2; clock < shown.to; clock += 2)
        memset(&pixels[2 * clock], colours[wide_value(line, clock)], 4);
}

static void draw_wide(struct gtia *gtia, const struct antic *antic, struct stretch shown,
                      const struct images *images, uint8_t *pixels)
{
    static const struct inks bits = {
        .playfield = { SENT_PLAYFIELD, SENT_PLAYFIELD | 1, SENT_PLAYFIELD | 2, SENT_PLAYFIELD | 3 },
        .pairs = true,
    };
    struct wide_line line;
    uint8_t objects[LINE_CLOCKS];

    line.mode = gtia->registers[GTIA_PRIOR] & PRIOR_MODE;
    line.late = line.mode == MODE_REGISTERS;
    if (pixels == NULL && line.mode != MODE_REGISTERS)
        return;
    playfield_paint(antic, &bits, 0, LINE_CLOCKS, line.sent);
    if (pixels != NULL)
        paint_wide(gtia, &line, shown, pixels);

    if (images->count != 0)
        memset(objects, 0, sizeof objects);
    for (unsigned i = 0; i < images->count; i++) {
        unsigned object = images->items[i].object;
        uint32_t clocks = images->items[i].patch.clocks;

        for (size_t clock = images->items[i].patch.from; clocks != 0; clocks <<= 1, clock++) {
            if (clocks >> (PATCH_CLOCKS - 1) == 0)
                continue;

            unsigned value = wide_value(&line, clock);
            *hits_of(gtia, object, GTIA_M0PF) |= wide_playfields(line.mode, value);
            objects[clock] |= 1U << object;
            if (pixels != NULL)
                memset(&pixels[2 * clock], wide_colour(gtia, line.mode, value, objects[clock]), 2);
        }
    }
}

/* After a last line in high resolution, ANTIC fails to blank the beam. */
static bool is_blanked(const struct antic *antic)
{
    return !antic_in_display(antic) &&
           !(antic_mode(antic)->high_resolution && (antic->dmactl & DMACTL_WIDTH));
}

void gtia_draw(struct gtia *gtia, const struct antic *antic, unsigned to, uint8_t *row)
{
    struct stretch stretch = { gtia->drawn, MIN(to, LINE_CLOCKS) };
    struct stretch shown = { MAX(stretch.from, PICTURE_LEFT), MIN(stretch.to, PICTURE_RIGHT) };
    uint8_t line[LINE_PIXELS], *pixels = row != NULL && shown.from < shown.to ? line : NULL;
    struct images images;

    if (stretch.from >= stretch.to)
        return;
    gtia->drawn = (uint8_t)stretch.to;
    images.count = 0;
    if (gtia_has_objects(gtia) && !is_blanked(antic))
        objects_find(gtia, stretch, &images);
    if (pixels == NULL && images.count == 0)
        return;

    collide_objects(gtia, &images);
    if (gtia->registers[GTIA_PRIOR] & PRIOR_MODE)
        draw_wide(gtia, antic, shown, &images, pixels);
    else
        draw_plainly(gtia, antic, shown, &images, pixels);
    if (pixels != NULL)
        memcpy(&row[2 * (size_t)(shown.from - PICTURE_LEFT)], &pixels[2 * (size_t)shown.from],
               2 * (size_t)(shown.to - shown.from));
}
