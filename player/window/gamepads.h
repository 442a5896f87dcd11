/* Gamepads as joysticks: the first to be plugged in is port 0. */
#ifndef PLAYER_WINDOW_GAMEPADS_H
#define PLAYER_WINDOW_GAMEPADS_H

#include "player/live/live.h"
#include "player/window/sdl.h"

#ifdef WITH_SDL
/* All zeros is none. */
struct gamepads {
    SDL_GameController *ports[2];
};

/* Takes the events that concern gamepads. */
void gamepads_event(struct gamepads *gamepads, const SDL_Event *event, struct live *live);
void gamepads_read(const struct gamepads *gamepads, struct controls *controls);
#endif

#endif
