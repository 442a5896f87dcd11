/* What a person does to the window: keys, the clipboard, gamepads and dropped files. */
#ifndef PLAYER_WINDOW_EVENTS_H
#define PLAYER_WINDOW_EVENTS_H

#include "player/window/display.h"
#include "player/window/gamepads.h"

#ifdef WITH_SDL
/* Set the first two, and zero the rest. */
struct events {
    struct live *live;
    struct display *display;
    struct gamepads gamepads;
    bool leaving;

    /* SDL tells of a key and then, separately, of the character that the layout makes of it. */
    uint32_t last_id;
    bool last_repeats, last_is_taken;
};

/* Acts on all that has happened since the last call. */
void events_poll(struct events *events);
#endif

#endif
