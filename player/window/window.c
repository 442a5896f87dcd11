#include "player/window/window.h"

#include "player/window/display.h"

#ifndef WITH_SDL
const char *window_play(struct live *live)
{
    (void)live;
    return NO_SDL_REASON;
}
#else
#include "common/base/path.h"
#include "player/live/pace.h"
#include "player/window/events.h"

#define MOST_SKIPPED_FRAMES 4

static void draw(struct display *display, const struct live *live)
{
    static const struct shortcut own[] = {
        { "F11", "full screen" },
        { "Ctrl+V", "paste" },
        { "Ctrl+C", "copy text" },
        { "Ctrl+Q", "quit" },
        { 0 },
    };
    struct page overlay = { 0 };
    live_overlay(live, own, CANVAS_NOTICE_COLUMNS, &overlay);
    display_draw(display, live->session.machine, live->watch.picture, &overlay, live->helping);
}

const char *window_play(struct live *live)
{
    struct display display;
    const char *problem = display_open(&display, live->session.machine, live->watch.picture);
    if (problem != NULL)
        return problem;
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    sdl.StartTextInput();
    live->watch.wants_sound = display.audio != 0;

    struct events events = { .live = live, .display = &display };
    struct pace pace = { 0 };
    const char *titled = NULL;
    for (unsigned skipped = 0; !events.leaving && !pace_is_stopped();) {
        bool in_time = pace_wait(&pace, live->session.machine);
        events_poll(&events);
        if (live_tick(live))
            display_play(&display, &live->watch.sound);
        skipped = in_time || skipped == MOST_SKIPPED_FRAMES ? 0 : skipped + 1;
        if (skipped == 0)
            draw(&display, live);
        if (titled != live->session.name)
            display_set_title(&display, path_name(live->session.name));
        titled = live->session.name;
    }
    display_close(&display);
    return NULL;
}
#endif
