#include "player/machines/atari/priority.h"

#include <string.h>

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

uint8_t priority_colour(const struct gtia *gtia, unsigned objects, unsigned playfields)
{
    return mixed(gtia, winners(gtia->registers[GTIA_PRIOR], objects, playfields));
}

/* A lit pixel keeps the hue of whatever wins there, and takes playfield 1's brightness. */
void priority_inks(struct gtia *gtia, unsigned objects, struct inks *inks)
{
    const uint8_t *registers = gtia->registers;

    if (objects == 0) {
        inks->background = registers[GTIA_COLBK];
        memcpy(inks->playfield, &registers[GTIA_COLPF0], sizeof inks->playfield);
    } else {
        struct contest *contest = &gtia->contests[objects];
        unsigned prior = registers[GTIA_PRIOR];

        if (contest->prior_plus_one != prior + 1) {
            contest->prior_plus_one = (uint16_t)(prior + 1);
            for (unsigned i = 0; i < COUNT_OF(contest->winners); i++)
                contest->winners[i] = winners(prior, objects, 1U << i >> 1);
        }
        inks->background = mixed(gtia, contest->winners[0]);
        for (unsigned i = 0; i < COUNT_OF(inks->playfield); i++)
            inks->playfield[i] = mixed(gtia, contest->winners[i + 1]);
    }
    inks->lit = (inks->playfield[2] & 0xF0) | (registers[GTIA_COLPF0 + 1] & 0x0F);
    inks->pairs = gtia->lost_high_resolution;
}
