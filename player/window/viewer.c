/* player test --show: a window that only watches. */
#include "player/window/window.h"

#include <unistd.h>

#include "common/base/path.h"
#include "player/live/pace.h"
#include "player/window/display.h"

struct window_viewer {
    struct viewer viewer; /* first, so that the two pointers are one */
    struct diag *diag;
    bool dismissed; /* the script then goes on unseen, at full speed */
#ifdef WITH_SDL
    struct display display;
    struct pace pace;
#endif
};

static void refuse(struct window_viewer *self, const char *reason)
{
    diag_file_error(self->diag, STATUS_HOST, NULL, "--show needs a window, but %s", reason);
    self->dismissed = true;
}

#ifdef WITH_SDL
static void show(struct viewer *viewer, const struct session *session,
                 const struct frame_output *frame)
{
    struct window_viewer *self = (struct window_viewer *)viewer;
    if (!self->dismissed && self->display.window == NULL) {
        const char *problem = display_open(&self->display, session->machine, frame->picture);
        if (problem != NULL)
            refuse(self, problem);
        else
            display_set_title(&self->display, path_name(session->name));
    }
    if (self->dismissed)
        return;
    pace_wait(&self->pace, session->machine);
    for (SDL_Event event; sdl.PollEvent(&event);) {
        self->dismissed = self->dismissed || event.type == SDL_QUIT;
        self->display.exposed = self->display.exposed || event.type == SDL_WINDOWEVENT;
    }
    display_play(&self->display, frame->sound);
    display_draw(&self->display, session->machine, frame->picture, "", false);
}
#else
static void show(struct viewer *viewer, const struct session *session,
                 const struct frame_output *frame)
{
    struct window_viewer *self = (struct window_viewer *)viewer;
    (void)session;
    (void)frame;
    if (!self->dismissed)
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
        if (!self->dismissed)
            sleep(1);
        display_close(&self->display);
    }
#endif
    free(self);
}
