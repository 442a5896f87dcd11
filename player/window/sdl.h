/* SDL2, loaded when a window is wanted. Call it as sdl.CreateWindow(...). */
#ifndef PLAYER_WINDOW_SDL_H
#define PLAYER_WINDOW_SDL_H

#include <stdbool.h>

#ifdef WITH_SDL
#define SDL_MAIN_HANDLED
#include <SDL.h>

/* clang-format off */
#define SDL_FUNCTIONS(X) \
    X(Init) X(InitSubSystem) X(Quit) X(GetError) X(SetHint) X(GetCurrentVideoDriver) X(free) \
    X(CreateWindow) X(DestroyWindow) X(SetWindowTitle) X(SetWindowFullscreen) \
    X(GetDisplayUsableBounds) X(GetWindowSurface) X(UpdateWindowSurfaceRects) \
    X(CreateRGBSurfaceWithFormatFrom) X(FreeSurface) X(UpperBlit) X(ShowCursor) \
    X(PollEvent) X(StartTextInput) X(GetClipboardText) X(SetClipboardText) \
    X(OpenAudioDevice) X(CloseAudioDevice) X(PauseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize) \
    X(ClearQueuedAudio) X(GameControllerOpen) X(GameControllerClose) X(GameControllerGetAttached) \
    X(GameControllerGetAxis) X(GameControllerGetButton)
/* clang-format on */

struct sdl {
    void *library;
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name. */
#define DECLARE(name) __typeof__(SDL_##name) *name;
    SDL_FUNCTIONS(DECLARE)
#undef DECLARE
};

extern struct sdl sdl;

bool sdl_load(void);
#endif

#endif
