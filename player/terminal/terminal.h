/* Playing in a terminal. */
#ifndef PLAYER_TERMINAL_TERMINAL_H
#define PLAYER_TERMINAL_TERMINAL_H

#include "player/live/live.h"

/* Plays until the person leaves. False at once if there is no terminal. */
bool terminal_play(struct live *live);

#endif
