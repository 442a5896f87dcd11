/* Which colour wins where players, missiles and playfields meet. */
#ifndef PLAYER_MACHINES_ATARI_PRIORITY_H
#define PLAYER_MACHINES_ATARI_PRIORITY_H

#include "player/machines/atari/gtia.h"

/* `objects` has a bit for each player and then each missile; `playfields` one for each of those. */
uint8_t priority_colour(const struct gtia *gtia, unsigned objects, unsigned playfields);

/* The colours of the playfield where these objects are. */
void priority_inks(struct gtia *gtia, unsigned objects, struct inks *inks);

#endif
