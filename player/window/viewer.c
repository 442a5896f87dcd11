/* player test --show: a window that only watches. */
#include "player/window/window.h"

#include <time.h>

#include "common/base/path.h"
#include "player/live/pace.h"
#include "player/window/display.h"

struct window_viewer {
    struct viewer viewer; /* first, so that the two pointers are one */
    struct diag *diag;
#ifdef WITH_SDL
    struct display display;
    struct pace pace;
#endif
};

static void refuse(struct window_viewer *self, const char *reason)
{
    diag_file_error(self->diag, STATUS_HOST, NULL, "--show needs a window, but %s", reason);
    self->viewer.dismissed = true;
}

#ifdef WITH_SDL
static void show(struct viewer *viewer, const struct session *session,
                 const struct frame_output *frame)
{
    struct window_viewer *self = (struct window_viewer *)viewer;
    if (self->display.window == NULL) {
        const char *problem = display_open(&self->display, session->machine, frame->picture);
        if (problem != NULL)
            refuse(self, problem);
        else
            display_set_title(&self->display, path_name(session->name));
    }
    if (self->viewer.dismissed)
        return;
    pace_wait(&self->pace, session->machine);
    for (SDL_Event event; sdl.PollEvent(&event);) {
        bool quits = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_q &&
                     (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
        self->viewer.dismissed = self->viewer.dismissed || quits || event.type == SDL_QUIT;
        self->display.exposed = self->display.exposed || event.type == SDL_WINDOWEVENT;
    }
    if (self->viewer.dismissed) {
        display_close(&self->display);
        self->display.window = NULL;
        return;
    }
    display_play(&self->display, frame->sound);
    display_draw(&self->display, session->machine, frame->picture, &(struct page){ 0 }, false);
}
#else
static void show(struct viewer *viewer, const struct session *session,
                 const struct frame_output *frame)
{
    struct window_viewer *self = (struct window_viewer *)viewer;
    (void)session;
    (void)frame;
    refuse(self, NO_SDL_REASON);
}
#endif

struct viewer *window_viewer(struct diag *diag)
{
    struct window_viewer *self = memory_alloc(sizeof *self);
    self->viewer.show = show;
    self->diag = diag;
    return &self->viewer;
}

void window_viewer_close(struct viewer *viewer)
{
    struct window_viewer *self = (struct window_viewer *)viewer;
#ifdef WITH_SDL
    if (self->display.window != NULL) {
        /* Time to see how it ended. */
        struct timespec rest = { .tv_sec = 1 };
        while (nanosleep(&rest, &rest) != 0)
            continue;
        display_close(&self->display);
    }
#endif
    free(self);
}
