/* GTIA's registers. gtia_draw.c uses them. */
#include "player/machines/atari/gtia.h"

#include <string.h>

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
