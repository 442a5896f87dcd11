/* Draws a stretch of a scan line: where the objects are, what they hit, and which colour wins. */
#include <string.h>

#include "player/atari/gtia.h"

/* Outside these colour clocks the beam is blanked, and nothing collides. */
#define FIRST_VISIBLE 34
#define END_VISIBLE 222

/* What a pixel is, apart from players and missiles. */
#define CODE_PF0 0x01
#define CODE_PF1 0x02
#define CODE_PF2 0x04
#define CODE_PF3 0x08
#define CODE_PLAYFIELDS 0x0F
#define CODE_LIT 0x10

enum gtia_mode {
    MODE_SHADES = 0x40,
    MODE_REGISTERS = 0x80,
    MODE_HUES = 0xC0,
};

struct stretch {
    unsigned from, to;
};

/* Which objects cover each colour clock, a bit each; valid inside `stretch`. */
struct cover {
    struct stretch stretch;
    uint8_t objects[LINE_CLOCKS];
};

static struct stretch within(struct stretch stretch, unsigned from, unsigned to)
{
    return (struct stretch){ MAX(stretch.from, from), MIN(stretch.to, to) };
}

/* Objects */

/* The width bits mask the phase, which is why width 2, set in mid-pixel, can stop the shifting. */
static void shift_out(struct shifter *shifter, unsigned object, unsigned width,
                      struct stretch stretch, struct cover *cover)
{
    unsigned bits = shifter->bits, phase = shifter->phase, clock = stretch.from;

    if (bits == 0)
        return;
    for (; bits != 0 && clock < stretch.to; clock++) {
        phase = (phase + 1) & width;
        if (phase == 0)
            bits = bits << 1 & 0xFF;
        cover->objects[clock] |= (bits >> 7) << object;
    }
    *shifter = (struct shifter){ (uint8_t)bits, (uint8_t)phase };
    cover->stretch =
        (struct stretch){ MIN(cover->stretch.from, stretch.from), MAX(cover->stretch.to, clock) };
}

static void cover_with_object(struct gtia *gtia, unsigned object, struct stretch stretch,
                              struct cover *cover)
{
    const uint8_t *registers = gtia->registers;
    struct shifter *shifter = &gtia->shifters[object];
    bool player = object < PLAYER_COUNT;
    unsigned pair = 2 * (object % PLAYER_COUNT), position = registers[GTIA_HPOSP0 + object];
    unsigned shape =
        player ? registers[GTIA_GRAFP0 + object] : (registers[GTIA_GRAFM] >> pair & 3U) << 6;

    if ((shape | shifter->bits) == 0)
        return;

    unsigned width = 3 & (player ? registers[GTIA_SIZEP0 + object] : registers[GTIA_SIZEM] >> pair);
    if (position >= stretch.from && position < stretch.to) {
        /* What is left of an earlier image shifts once more, and joins the new one. */
        shift_out(shifter, object, width, (struct stretch){ stretch.from, position }, cover);
        *shifter = (struct shifter){ (uint8_t)(shifter->bits << 1 | shape), 0 };
        cover->objects[position] |= (shifter->bits >> 7) << object;
        cover->stretch.from = MIN(cover->stretch.from, position);
        cover->stretch.to = MAX(cover->stretch.to, position + 1);
        stretch.from = position + 1;
    }
    shift_out(shifter, object, width, stretch, cover);
    gtia->shifting |= shifter->bits != 0;
}

static void find_cover(struct gtia *gtia, struct stretch stretch, struct cover *cover)
{
    if (!gtia->shifting)
        memset(gtia->shifters, 0, sizeof gtia->shifters);
    gtia->shifting = false;
    cover->stretch = (struct stretch){ stretch.to, stretch.from };
    memset(cover->objects, 0, sizeof cover->objects);
    for (unsigned object = 0; object < OBJECT_COUNT; object++)
        cover_with_object(gtia, object, stretch, cover);
    cover->stretch = within(cover->stretch, FIRST_VISIBLE, END_VISIBLE);
}

static void collide(struct gtia *gtia, unsigned objects, unsigned playfields)
{
    for (unsigned i = 0; i < PLAYER_COUNT; i++) {
        if (objects & 1U << i) {
            gtia->hits[GTIA_P0PF + i] |= playfields;
            gtia->hits[GTIA_P0PL + i] |= objects;
        }
        if (objects & 0x10U << i) {
            gtia->hits[GTIA_M0PF + i] |= playfields;
            gtia->hits[GTIA_M0PL + i] |= objects;
        }
    }
}

/*
 * Each colour is shut out by those that PRIOR puts above it, and what is left is ORed together:
 * so a PRIOR that contradicts itself gives black, and one that says nothing mixes.
 */
static uint8_t winning_colour(const struct gtia *gtia, unsigned objects, unsigned playfields)
{
    const uint8_t *registers = gtia->registers;
    unsigned prior = registers[GTIA_PRIOR], players = objects & 15;

    if (!(prior & PRIOR_FIFTH_PLAYER))
        players |= objects >> 4;
    else if (objects >> 4)
        playfields |= CODE_PF3;
    if ((players | playfields) == 0)
        return registers[GTIA_COLBK];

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
    if (playfields & CODE_PF3)
        playfields = CODE_PF3;

    uint8_t colour = 0;
    for (unsigned shown = players | playfields << 4, i = 0; shown != 0; shown >>= 1, i++)
        if (shown & 1)
            colour |= registers[GTIA_COLPM0 + i];
    return colour;
}

/* ANTIC's own modes */

static void paint_codes(const struct antic *antic, bool pairs, struct stretch stretch,
                        uint8_t *codes)
{
    struct inks inks = {
        0, { CODE_PF0, CODE_PF1, CODE_PF2, CODE_PF3 }, CODE_PF2 | CODE_LIT, pairs
    };

    playfield_paint(antic, &inks, stretch.from, stretch.to, codes);
}

/* A lit pixel keeps the hue of whatever wins there, and takes playfield 1's brightness. */
static uint8_t lit_colour(const struct gtia *gtia, uint8_t colour)
{
    return (colour & 0xF0) | (gtia->registers[GTIA_COLPF0 + 1] & 0x0F);
}

static void paint_colours(const struct gtia *gtia, const struct antic *antic,
                          struct stretch stretch, uint8_t *pixels)
{
    const uint8_t *playfield = &gtia->registers[GTIA_COLPF0];
    struct inks inks = { gtia->registers[GTIA_COLBK],
                         { playfield[0], playfield[1], playfield[2], playfield[3] },
                         lit_colour(gtia, playfield[2]),
                         gtia->lost_high_resolution };

    playfield_paint(antic, &inks, stretch.from, stretch.to, pixels);
}

/* `pixels` may be NULL. Neighbouring clocks are mostly alike, so only a change is worked out. */
static void overlay_objects(struct gtia *gtia, const struct antic *antic, const struct cover *cover,
                            uint8_t *pixels)
{
    bool only_lit_collides = antic_mode(antic)->high_resolution && !gtia->lost_high_resolution;
    unsigned last = 0;
    uint8_t codes[LINE_PIXELS], colour = 0;

    paint_codes(antic, gtia->lost_high_resolution, cover->stretch, codes);
    for (size_t clock = cover->stretch.from; clock < cover->stretch.to; clock++) {
        unsigned objects = cover->objects[clock], code = codes[2 * clock] | codes[2 * clock + 1];

        if (objects == 0)
            continue;
        if ((objects << 8 | code) != last) {
            last = objects << 8 | code;
            collide(gtia, objects, only_lit_collides && !(code & CODE_LIT) ? 0 : code);
            if (pixels != NULL)
                colour = winning_colour(gtia, objects, code & CODE_PLAYFIELDS);
        }
        for (size_t i = 2 * clock; pixels != NULL && i < 2 * clock + 2; i++)
            pixels[i] = codes[i] & CODE_LIT ? lit_colour(gtia, colour) : colour;
    }
}

/* GTIA's modes: four bits to a pixel, from the two that ANTIC sends in each of two colour clocks */

struct wide_pixel {
    uint8_t playfields, players; /* what it counts as; only in MODE_REGISTERS */
    uint8_t tint;                /* in the other two, ORed into the background */
};

static struct wide_pixel wide_pixel(unsigned mode, unsigned first_code, unsigned second_code)
{
    static const uint8_t bits[16] = { [CODE_PF1] = 1, [CODE_PF2] = 2, [CODE_PF3] = 3 };
    unsigned value = bits[first_code] << 2 | bits[second_code];

    if (mode != MODE_REGISTERS)
        return (struct wide_pixel){ .tint = (uint8_t)(mode == MODE_HUES ? value << 4 : value) };
    if (value & 4)
        return (struct wide_pixel){ .playfields = second_code ? 1 << (value & 3) : 0 };
    return (struct wide_pixel){ .players = value < PLAYER_COUNT ? 1 << value : 0 };
}

static uint8_t wide_colour(const struct gtia *gtia, struct wide_pixel pixel, unsigned objects)
{
    unsigned prior = gtia->registers[GTIA_PRIOR];
    uint8_t colour = winning_colour(gtia, objects | pixel.players, pixel.playfields);

    if (prior & PRIOR_FIFTH_PLAYER ? objects & 15 : objects)
        return colour;
    return (prior & PRIOR_MODE) == MODE_HUES && pixel.tint == 0 ? colour & 0xF0
                                                                : colour | pixel.tint;
}

/* `cover` and `pixels` may be NULL. */
static void draw_wide_pixels(struct gtia *gtia, const struct antic *antic, struct stretch stretch,
                             const struct cover *cover, uint8_t *pixels)
{
    unsigned mode = gtia->registers[GTIA_PRIOR] & PRIOR_MODE, late = mode == MODE_REGISTERS;
    uint8_t codes[LINE_PIXELS];

    paint_codes(antic, true, (struct stretch){ stretch.from - 2, stretch.to + 1 }, codes);
    for (size_t clock = stretch.from; clock < stretch.to; clock++) {
        const uint8_t *pair = &codes[2 * ((clock - late) & ~1U)];
        struct wide_pixel pixel = wide_pixel(mode, pair[0], pair[2]);
        unsigned objects = cover != NULL ? cover->objects[clock] : 0;

        if (objects != 0)
            collide(gtia, objects, pixel.playfields);
        if (pixels != NULL)
            pixels[2 * clock] = pixels[2 * clock + 1] = wide_colour(gtia, pixel, objects);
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
    struct stretch shown = within(stretch, PICTURE_LEFT, PICTURE_RIGHT);
    bool wide = gtia->registers[GTIA_PRIOR] & PRIOR_MODE;
    uint8_t line[LINE_PIXELS], *pixels = row != NULL && shown.from < shown.to ? line : NULL;

    if (stretch.from >= stretch.to)
        return;
    gtia->drawn = (uint8_t)stretch.to;
    if (pixels != NULL && wide)
        draw_wide_pixels(gtia, antic, shown, NULL, pixels);
    else if (pixels != NULL)
        paint_colours(gtia, antic, shown, pixels);

    if (gtia_has_objects(gtia) && !is_blanked(antic)) {
        struct cover cover;

        find_cover(gtia, stretch, &cover);
        if (cover.stretch.from < cover.stretch.to && wide)
            draw_wide_pixels(gtia, antic, cover.stretch, &cover, pixels);
        else if (cover.stretch.from < cover.stretch.to)
            overlay_objects(gtia, antic, &cover, pixels);
    }
    if (pixels != NULL)
        memcpy(&row[2 * (shown.from - PICTURE_LEFT)], &pixels[2 * shown.from],
               2 * (shown.to - shown.from));
}
