/*
 * A scan line is drawn in ranges of colour clocks. Each ends at an access that could change or
 * reveal the picture, so most lines are one range.
 *
 * Within a range, each player or missile becomes a mask of the clocks that it covers. Two objects
 * collide if their masks share a bit:
 *
 *     player 0, $C1 at 100       from 100   11000001
 *     player 1, $F0 at 106       from 106         11110000     both cover clock 107
 *
 * The playfield is painted first, and then again through each mask, in the colours that priority
 * gives there. Collisions come from the same masks whether or not there is a picture.
 */
#include "player/machines/atari/hardware/gtia.h"

#include <math.h>

/* Registers */

#define GRACTL_MISSILES 1
#define GRACTL_PLAYERS 2
#define GRACTL_LATCH 4

/* Until this colour clock, leaving a GTIA mode still gives the line its high resolution. */
#define RESOLUTION_CLOCK 33

unsigned gtia_write_delay(unsigned reg)
{
    if (reg < GTIA_SIZEP0)
        return 5;
    if (reg <= GTIA_SIZEM)
        return 4;
    if (gtia_is_colour(reg))
        return 1;
    return 3;
}

static void note_shapes(struct gtia *gtia)
{
    const uint8_t *shapes = &gtia->registers[GTIA_GRAFP0];

    gtia->has_shapes = shapes[0] | shapes[1] | shapes[2] | shapes[3] | shapes[4];
}

void gtia_set_triggers(struct gtia *gtia, uint8_t triggers)
{
    bool latches = gtia->registers[GTIA_GRACTL] & GRACTL_LATCH;

    gtia->triggers = triggers;
    gtia->triggers_latched = latches ? gtia->triggers_latched | triggers : triggers;
}

void gtia_write(struct gtia *gtia, unsigned reg, uint8_t value)
{
    if (reg == GTIA_PRIOR && (gtia->registers[reg] & PRIOR_MODE) && gtia->drawn > RESOLUTION_CLOCK)
        gtia->lost_high_resolution = true;
    gtia->registers[reg] = gtia_is_colour(reg) ? value & 0xFE : value;

    if (reg >= GTIA_GRAFP0 && reg <= GTIA_GRAFM)
        note_shapes(gtia);
    else if (reg == GTIA_GRACTL)
        gtia_set_triggers(gtia, gtia->triggers);
    else if (reg == GTIA_HITCLR)
        memset(gtia->hits, 0, sizeof gtia->hits);
}

uint8_t gtia_read(const struct gtia *gtia, unsigned reg)
{
    if (reg < GTIA_P0PL)
        return gtia->hits[reg] & 15;
    if (reg < GTIA_TRIG0)
        return gtia->hits[reg] & 15 & ~(1U << (reg - GTIA_P0PL)); /* not with itself */
    if (reg < GTIA_PAL)
        return ~gtia->triggers_latched >> (reg - GTIA_TRIG0) & 1;
    if (reg == GTIA_PAL && gtia->pal)
        return 1;
    if (reg == GTIA_CONSOL)
        return ~(gtia->console_keys | gtia->registers[GTIA_CONSOL]) & 15;
    return 15;
}

/* VDELAY makes an object ignore the even lines. */
void gtia_load_shapes(struct gtia *gtia, const struct antic *antic, const uint8_t *memory)
{
    uint8_t *shapes = &gtia->registers[GTIA_GRAFP0];
    unsigned gractl = gtia->registers[GTIA_GRACTL];
    unsigned held = antic->line % 2 == 0 ? gtia->registers[GTIA_VDELAY] : 0;
    size_t stride;
    const uint8_t *fetched = antic_objects(antic, memory, &stride);

    if (!(gractl & GRACTL_MISSILES))
        held |= 0x0F;
    if (!(gractl & GRACTL_PLAYERS) || !(antic->request.fetches & FETCH_PLAYERS))
        held |= 0xF0;

    unsigned keep = doubled_bits[held & 15];
    unsigned any = shapes[PLAYER_COUNT] =
        (uint8_t)((shapes[PLAYER_COUNT] & keep) | (fetched[0] & ~keep));
    if (held < 0x10) {
        uint8_t players[] = { fetched[stride], fetched[2 * stride], fetched[3 * stride],
                              fetched[4 * stride] };

        memcpy(shapes, players, sizeof players);
        any |= players[0] | players[1] | players[2] | players[3];
    } else {
        for (unsigned i = 0; i < PLAYER_COUNT; i++)
            any |= shapes[i] = held & 0x10U << i ? shapes[i] : fetched[(i + 1) * stride];
    }
    gtia->has_shapes = any != 0;
}

/* Players and missiles */

/* A stuck shifter, before a new image and after it, can fill the whole line. */
#define IMAGE_LIMIT (OBJECT_COUNT * (LINE_CLOCKS / MASK_CLOCKS + 3))

/* Colour clocks from `from` and before `to`. */
struct clock_range {
    unsigned from, to;
};

struct object_images {
    unsigned count;
    struct object_image {
        struct clock_mask mask;
        unsigned object;
    } items[IMAGE_LIMIT];
};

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
static inline struct gtia_shifter shifted(unsigned bits, unsigned width, unsigned clocks)
{
    unsigned shifts = clocks >> (phase_mask(width) + 1) / 2;

    if (shifts >= 8 || (uint8_t)(bits << shifts) == 0)
        return (struct gtia_shifter){ 0, 0 };
    return (struct gtia_shifter){ (uint8_t)(bits << shifts),
                                  (uint8_t)(clocks & phase_mask(width)) };
}

static inline void add_image(struct object_images *images, unsigned object, struct clock_mask mask,
                             unsigned to)
{
    mask = mask_within(mask, FIRST_VISIBLE, MIN(to, END_VISIBLE));
    if (mask.clocks != 0)
        images->items[images->count++] = (struct object_image){ mask, object };
}

/*
 * Shows the rest of a shifter's image. A clock adds one to the phase and masks it with the width,
 * and the bits shift when that gives 0.
 */
static void shift_on(struct gtia_shifter *shifter, unsigned object, unsigned width,
                     struct clock_range range, struct object_images *images)
{
    if (shifter->bits == 0 || range.from >= range.to)
        return;
    if (width == WIDTH_ODD && ((shifter->phase + 1) & WIDTH_ODD)) {
        shifter->phase = WIDTH_ODD;
        for (unsigned at = range.from; at < range.to && shifter->bits >> 7; at += MASK_CLOCKS)
            add_image(images, object, (struct clock_mask){ at, UINT32_MAX }, range.to);
        return;
    }

    unsigned phase = shifter->phase & phase_mask(width);

    add_image(images, object,
              (struct clock_mask){ range.from, widened(shifter->bits, width) << (phase + 1) },
              range.to);
    *shifter = shifted(shifter->bits, width, phase + range.to - range.from);
}

static inline void find_object(struct gtia *gtia, unsigned object, unsigned shape, unsigned width,
                               struct clock_range range, struct object_images *images)
{
    struct gtia_shifter *shifter = &gtia->shifters[object];
    unsigned position = gtia->registers[GTIA_HPOSP0 + object];

    if (position >= range.from && position < range.to) {
        /* What is left of an earlier image shifts once more, and joins the new one. */
        if (shifter->bits != 0) {
            shift_on(shifter, object, width, (struct clock_range){ range.from, position }, images);
            shape |= (uint8_t)(shifter->bits << 1);
        }
        add_image(images, object, (struct clock_mask){ position, widened(shape, width) }, range.to);
        *shifter = shifted(shape, width, range.to - position - 1);
    } else {
        shift_on(shifter, object, width, range, images);
    }
}

/* Runs the shifters through the range, and gives what they show outside the blanking. */
static void find_objects(struct gtia *gtia, struct clock_range range, struct object_images *images)
{
    const uint8_t *registers = gtia->registers;
    bool shifting = gtia_is_shifting(gtia);

    images->count = 0;
    for (unsigned i = 0; i < PLAYER_COUNT; i++)
        if (registers[GTIA_GRAFP0 + i] != 0 || shifting)
            find_object(gtia, i, registers[GTIA_GRAFP0 + i], registers[GTIA_SIZEP0 + i] & 3, range,
                        images);
    for (unsigned i = 0; i < PLAYER_COUNT && (registers[GTIA_GRAFM] != 0 || shifting); i++)
        find_object(gtia, PLAYER_COUNT + i, (registers[GTIA_GRAFM] >> 2 * i & 3U) << 6,
                    registers[GTIA_SIZEM] >> 2 * i & 3, range, images);
}

/* Priority and collisions */

#define PLAYFIELD_3 0x08

/* Winners come as a bit for each colour register. */
#define BACKGROUND (1U << (GTIA_COLBK - GTIA_COLPM0))

/*
 * Each colour is shut out by those that PRIOR puts above it, and what is left is ORed together:
 * so a PRIOR that contradicts itself gives black, and one that says nothing mixes.
 */
static uint16_t winners(unsigned prior, unsigned objects, unsigned playfields)
{
    unsigned players = objects & 15;

    if (!(prior & PRIOR_FIFTH_PLAYER))
        players |= objects >> 4;
    else if (objects >> 4)
        playfields |= PLAYFIELD_3;
    if ((players | playfields) == 0)
        return BACKGROUND;

    bool p01 = players & 3, p23 = players & 12, pf01 = playfields & 3, pf23 = playfields & 12;
    if (!(prior & PRIOR_BLEND))
        players &= ~((players & 5) << 1);
    if ((pf01 && (prior & 12)) || (pf23 && (prior & 4)))
        players &= ~3U;
    if (p01 || (pf23 && (prior & 6)) || (pf01 && !(prior & 1)))
        players &= ~12U;
    if ((p23 && (prior & 9)) || (p01 && !(prior & 4)))
        playfields &= ~12U;
    if ((p23 && (prior & 1)) || (p01 && (prior & 3)))
        playfields &= ~3U;
    if (playfields & PLAYFIELD_3)
        playfields = PLAYFIELD_3;
    return (uint16_t)(players | playfields << PLAYER_COUNT);
}

static inline uint8_t mixed(const struct gtia *gtia, unsigned bits)
{
    /* The first ten powers of two all differ modulo 11. */
    static const uint8_t bit_of[11] = { 0, 0, 1, 8, 2, 4, 0, 7, 3, 6, 5 };
    uint8_t colour = 0;

    for (; bits != 0; bits &= bits - 1)
        colour |= gtia->registers[GTIA_COLPM0 + bit_of[(bits & -bits) % 11]];
    return colour;
}

/* `objects` has a bit for each player and then each missile; `playfields` one for each of those. */
static uint8_t priority_colour(const struct gtia *gtia, unsigned objects, unsigned playfields)
{
    return mixed(gtia, winners(gtia->registers[GTIA_PRIOR], objects, playfields));
}

/*
 * Gives the colours of the playfield where these objects are. A lit pixel keeps the hue of whatever
 * wins there, and takes playfield 1's brightness.
 */
static void priority_inks(struct gtia *gtia, unsigned objects, struct playfield_inks *inks)
{
    const uint8_t *registers = gtia->registers;

    if (objects == 0) {
        inks->background = registers[GTIA_COLBK];
        memcpy(inks->playfield, &registers[GTIA_COLPF0], sizeof inks->playfield);
    } else {
        struct priority_cache *cache = &gtia->priorities[objects];
        unsigned prior = registers[GTIA_PRIOR];

        if (cache->prior_plus_one != prior + 1) {
            cache->prior_plus_one = (uint16_t)(prior + 1);
            for (unsigned i = 0; i < COUNT_OF(cache->winners); i++)
                cache->winners[i] = winners(prior, objects, 1U << i >> 1);
        }
        inks->background = mixed(gtia, cache->winners[0]);
        for (unsigned i = 0; i < COUNT_OF(inks->playfield); i++)
            inks->playfield[i] = mixed(gtia, cache->winners[i + 1]);
    }
    inks->lit = (inks->playfield[2] & 0xF0) | (registers[GTIA_COLPF0 + 1] & 0x0F);
    inks->pairs = gtia->lost_high_resolution;
}

enum gtia_mode {
    MODE_SHADES = 0x40,
    MODE_REGISTERS = 0x80,
    MODE_HUES = 0xC0,
};

static uint8_t *hits_of(struct gtia *gtia, unsigned object, enum gtia_register missiles)
{
    return &gtia->hits[missiles + (object ^ PLAYER_COUNT)];
}

static void collide_objects(struct gtia *gtia, const struct object_images *images)
{
    const struct object_image *end = images->items + images->count;

    /* Players come first, and missiles do not hit one another. */
    for (const struct object_image *a = images->items; a < end && a->object < PLAYER_COUNT; a++) {
        for (const struct object_image *b = a + 1; b < end; b++) {
            if (a->mask.clocks & mask_overlap(a->mask, b->mask)) {
                *hits_of(gtia, a->object, GTIA_M0PL) |= 1U << b->object;
                *hits_of(gtia, b->object, GTIA_M0PL) |= 1U << a->object;
            }
        }
    }
}

/* Drawing in ANTIC's modes */

/* Paints an image in parts, each of which overlaps one set of other objects. */
static void paint_image(struct gtia *gtia, const struct antic *antic,
                        const struct object_images *images, unsigned index, uint8_t *pixels)
{
    struct clock_mask whole = images->items[index].mask;

    for (unsigned i = 0; i < index; i++)
        whole.clocks &= ~mask_overlap(whole, images->items[i].mask);
    while (whole.clocks != 0) {
        struct clock_mask part = whole;
        uint32_t sample = whole.clocks & -whole.clocks;
        unsigned objects = 0;
        struct playfield_inks inks;

        for (unsigned i = index; i < images->count; i++) {
            uint32_t other = mask_overlap(whole, images->items[i].mask);

            objects |= other & sample ? 1U << images->items[i].object : 0;
            part.clocks &= other & sample ? other : ~other;
        }
        priority_inks(gtia, objects, &inks);
        playfield_paint_masked(antic, &inks, part, pixels);
        whole.clocks &= ~part.clocks;
    }
}

static void draw_antic_mode(struct gtia *gtia, const struct antic *antic, struct clock_range shown,
                            const struct object_images *images, uint8_t *pixels)
{
    for (unsigned i = 0; i < images->count && antic->cells_fetched != 0; i++)
        *hits_of(gtia, images->items[i].object, GTIA_M0PF) |=
            playfield_hits(antic, gtia->lost_high_resolution, images->items[i].mask);
    if (pixels == NULL)
        return;

    struct playfield_inks inks;
    priority_inks(gtia, 0, &inks);
    playfield_paint(antic, &inks, shown.from, shown.to, pixels);
    for (unsigned i = 0; i < images->count; i++)
        paint_image(gtia, antic, images, i, pixels);
}

/* Drawing in GTIA's modes, which make a pixel of the four bits sent in two colour clocks */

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
static void paint_wide(const struct gtia *gtia, const struct wide_line *line,
                       struct clock_range shown, uint8_t *pixels)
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

static void draw_gtia_mode(struct gtia *gtia, const struct antic *antic, struct clock_range shown,
                           const struct object_images *images, uint8_t *pixels)
{
    static const struct playfield_inks bits = {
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
        uint32_t clocks = images->items[i].mask.clocks;

        for (size_t clock = images->items[i].mask.from; clocks != 0; clocks <<= 1, clock++) {
            if (clocks >> (MASK_CLOCKS - 1) == 0)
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
    struct clock_range range = { gtia->drawn, MIN(to, LINE_CLOCKS) };
    struct clock_range shown = { MAX(range.from, PICTURE_LEFT), MIN(range.to, PICTURE_RIGHT) };
    uint8_t line[LINE_PIXELS], *pixels = row != NULL && shown.from < shown.to ? line : NULL;
    struct object_images images;

    if (range.from >= range.to)
        return;
    gtia->drawn = (uint8_t)range.to;
    images.count = 0;
    if (gtia_has_objects(gtia) && !is_blanked(antic))
        find_objects(gtia, range, &images);
    if (pixels == NULL && images.count == 0)
        return;

    collide_objects(gtia, &images);
    if (gtia->registers[GTIA_PRIOR] & PRIOR_MODE)
        draw_gtia_mode(gtia, antic, shown, &images, pixels);
    else
        draw_antic_mode(gtia, antic, shown, &images, pixels);
    if (pixels != NULL)
        memcpy(&row[2 * (size_t)(shown.from - PICTURE_LEFT)], &pixels[2 * (size_t)shown.from],
               2 * (size_t)(shown.to - shown.from));
}

/* The palette */

#define SATURATION 47.0

static uint32_t clamped(double value)
{
    return value < 0 ? 0 : value > 255 ? 255 : (uint32_t)(value + 0.5);
}

/* Hue 0 is grey. Each of the rest delays the colour carrier by one more step. */
void gtia_make_palette(uint32_t palette[256], bool pal)
{
    double first_degrees = pal ? 155.0 : 180.0, step_degrees = pal ? 360.0 / 14 : 26.8;

    for (int hue = 0; hue < 16; hue++) {
        double angle = (first_degrees - step_degrees * (hue - 1)) * M_PI / 180;
        double u = hue ? SATURATION * cos(angle) : 0, v = hue ? SATURATION * sin(angle) : 0;

        for (int level = 0; level < 16; level++) {
            double y = 4 + 10.2 * level + 0.34 * level * level;

            palette[hue * 16 + level] = clamped(y + 1.140 * v) << 16 |
                                        clamped(y - 0.395 * u - 0.581 * v) << 8 |
                                        clamped(y + 2.032 * u);
        }
    }
}
