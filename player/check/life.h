/* Signs that a program is alive: it asks, loads, plays a new note or changes its picture. */
#ifndef PLAYER_CHECK_LIFE_H
#define PLAYER_CHECK_LIFE_H

#include "player/machine/machine.h"

/* All zeros has seen nothing. */
struct life {
    uint64_t seen_at; /* the frame of the last sign */

    uint64_t glanced_at;
    uint32_t picture_sum, text_sum, tone;
    struct picture *picture;
};

/* Call every few frames. */
void life_look(struct life *life, const struct machine *machine);

/* The same, with a look at the picture however recent the last one was. */
void life_look_closely(struct life *life, const struct machine *machine);

/* For a machine that is back at frame 0. */
void life_restart(struct life *life);

/* A number that differs between pictures. */
uint32_t life_picture_sum(struct life *life, const struct machine *machine);

/* The same, but FLASH makes no difference to it. */
uint32_t life_glance(struct life *life, const struct machine *machine);
void life_free(struct life *life);

#endif
