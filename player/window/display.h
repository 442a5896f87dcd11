/* An SDL window and sound device that show a machine's frames. */
#ifndef PLAYER_WINDOW_DISPLAY_H
#define PLAYER_WINDOW_DISPLAY_H

#include "player/window/canvas.h"
#include "player/window/sdl.h"

#define NO_SDL_REASON "this player was built without SDL2"

#ifdef WITH_SDL
struct display {
    SDL_Window *window;
    SDL_AudioDeviceID audio; /* 0 for none */
    struct canvas canvas;
    struct page overlay; /* the text that is on the canvas */
    bool exposed;        /* the window has lost its contents */
    bool full_screen;
};

/* NULL, or why there can be no window. */
const char *display_open(struct display *display, const struct machine *machine,
                         const struct picture *picture);
void display_set_title(struct display *display, const char *name);
void display_toggle_full_screen(struct display *display);

/* The overlay, which may be empty, `fills` the window or lies along its bottom. */
void display_draw(struct display *display, const struct machine *machine,
                  const struct picture *picture, const struct page *overlay, bool fills);
void display_play(struct display *display, const struct sound *sound);
void display_close(struct display *display);
#endif

#endif
