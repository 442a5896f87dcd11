/*
 * GTIA: colours, players and missiles, priority, collisions, triggers and console keys.
 *
 * Not emulated: the false colours of a television, and shapes picked up from the bus when GRACTL
 * expects DMA that ANTIC does not do.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_GTIA_H
#define PLAYER_MACHINES_ATARI_HARDWARE_GTIA_H

#include <string.h>

#include "player/machines/atari/hardware/playfield.h"

/* The picture's place in a scan line, in colour clocks. */
#define PICTURE_LEFT 44
#define PICTURE_RIGHT 212

#define PLAYER_COUNT 4
#define OBJECT_COUNT 8 /* the players, then their missiles */

enum gtia_register {
    /* Written. */
    GTIA_HPOSP0 = 0x00,
    GTIA_SIZEP0 = 0x08,
    GTIA_SIZEM = 0x0C,
    GTIA_GRAFP0 = 0x0D,
    GTIA_GRAFM = 0x11,
    GTIA_COLPM0 = 0x12,
    GTIA_COLPF0 = 0x16,
    GTIA_COLBK = 0x1A,
    GTIA_PRIOR = 0x1B,
    GTIA_VDELAY = 0x1C,
    GTIA_GRACTL = 0x1D,
    GTIA_HITCLR = 0x1E,
    GTIA_CONSOL = 0x1F,
    GTIA_REGISTER_COUNT,

    /* Read. */
    GTIA_M0PF = 0x00,
    GTIA_P0PF = 0x04,
    GTIA_M0PL = 0x08,
    GTIA_P0PL = 0x0C,
    GTIA_TRIG0 = 0x10,
    GTIA_PAL = 0x14,
};

#define PRIOR_FIFTH_PLAYER 0x10
#define PRIOR_BLEND 0x20
#define PRIOR_MODE 0xC0
#define CONSOL_SPEAKER 0x08

/* An object's shift register. Bit 7 is on show, until `phase` comes round to 0. */
struct gtia_shifter {
    uint8_t bits, phase;
};

/* The colour registers that show where a set of objects meets the background or each playfield. */
struct priority_cache {
    uint16_t prior_plus_one; /* 0 until it has been worked out */
    uint16_t winners[5];
};

struct gtia {
    uint8_t registers[GTIA_REGISTER_COUNT]; /* as written */
    uint8_t hits[GTIA_TRIG0];
    bool pal;
    uint8_t triggers, triggers_latched, console_keys; /* a set bit is one held down */

    /* The scan line. */
    uint8_t drawn;             /* how many colour clocks are done */
    bool has_shapes;           /* some shape register is not zero */
    bool lost_high_resolution; /* a GTIA mode was on as the line began, or since */
    struct gtia_shifter shifters[OBJECT_COUNT];

    struct priority_cache priorities[1 << OBJECT_COUNT];
};

/* The 256 colours as a television shows them. */
void gtia_make_palette(uint32_t palette[256], bool pal);

uint8_t gtia_read(const struct gtia *gtia, unsigned reg);

/* First draw up to the write's cycle and gtia_write_delay() more colour clocks. */
void gtia_write(struct gtia *gtia, unsigned reg, uint8_t value);
unsigned gtia_write_delay(unsigned reg);

void gtia_set_triggers(struct gtia *gtia, uint8_t triggers);

/* Takes in the shapes that ANTIC has fetched for the line. */
void gtia_load_shapes(struct gtia *gtia, const struct antic *antic, const uint8_t *memory);

/* Draws up to a colour clock. `row` is the line's row of the picture, or NULL. */
void gtia_draw(struct gtia *gtia, const struct antic *antic, unsigned to, uint8_t *row);

static inline bool gtia_is_colour(unsigned reg)
{
    return reg >= GTIA_COLPM0 && reg <= GTIA_COLBK;
}

static inline bool gtia_is_shifting(const struct gtia *gtia)
{
    static const struct gtia_shifter empty[OBJECT_COUNT];

    return memcmp(gtia->shifters, empty, sizeof empty) != 0;
}

static inline bool gtia_has_objects(const struct gtia *gtia)
{
    return gtia->has_shapes || gtia_is_shifting(gtia);
}

/* Whether the object behind a collision register has anything to show in the rest of the line. */
static inline bool gtia_may_change_hits(const struct gtia *gtia, unsigned reg)
{
    unsigned object = reg % OBJECT_COUNT ^ PLAYER_COUNT;

    return gtia->registers[GTIA_GRAFP0 + MIN(object, PLAYER_COUNT)] != 0 ||
           gtia->shifters[object].bits != 0;
}

static inline void gtia_start_line(struct gtia *gtia)
{
    gtia->drawn = 0;
    memset(gtia->shifters, 0, sizeof gtia->shifters);
    gtia->lost_high_resolution = false;
}

#endif
