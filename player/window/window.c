#include "player/window/window.h"

#include "player/window/display.h"

#ifndef WITH_SDL
const char *window_play(struct live *live)
{
    (void)live;
    return NO_SDL_REASON;
}
#else
#include <string.h>

#include "common/base/path.h"
#include "common/base/utf8.h"
#include "player/live/pace.h"
#include "player/machine/screen.h"
#include "player/window/gamepads.h"

#define OWN_KEYS "F11 full screen       Ctrl+V paste   Ctrl+C copy the text   Ctrl+Q quit\n"

struct window {
    struct live *live;
    struct display display;
    struct gamepads gamepads;
    const char *titled;
    bool leaving;

    /* SDL tells of a key and then, separately, of the character that the layout makes of it. */
    uint32_t last_id;
    bool last_repeats;
};

static uint32_t named_key(SDL_Keycode code)
{
    static const struct {
        SDL_Keycode code;
        uint32_t key;
    } keys[] = {
        { SDLK_RETURN, KEY_ENTER }, { SDLK_KP_ENTER, KEY_ENTER }, { SDLK_BACKSPACE, KEY_BACKSPACE },
        { SDLK_TAB, KEY_TAB },      { SDLK_ESCAPE, KEY_ESCAPE },  { SDLK_UP, KEY_UP },
        { SDLK_DOWN, KEY_DOWN },    { SDLK_LEFT, KEY_LEFT },      { SDLK_RIGHT, KEY_RIGHT },
        { SDLK_LSHIFT, KEY_SHIFT }, { SDLK_RSHIFT, KEY_SHIFT },   { SDLK_RCTRL, KEY_RIGHT_CONTROL },
    };
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return KEY_F1 + (uint32_t)(code - SDLK_F1);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].code == code)
            return keys[i].key;
    }
    return 0;
}

static void copy_screen(struct live *live)
{
    struct buf text = { 0 };
    screen_text(live->session.machine, &text);
    if (sdl.SetClipboardText(buf_str(&text)) == 0)
        live_notice(live, "copied the screen's text");
    buf_free(&text);
}

static void paste(struct live *live)
{
    char *text = sdl.GetClipboardText();
    if (text != NULL)
        live_paste(live, text);
    sdl.free(text);
}

static void key_down(struct window *window, const SDL_KeyboardEvent *event)
{
    SDL_Keycode code = event->keysym.sym;
    bool command = (event->keysym.mod & (KMOD_LCTRL | KMOD_GUI)) != 0 && !event->repeat;
    window->last_id = (uint32_t)event->keysym.scancode + 1;
    window->last_repeats = event->repeat != 0;
    if (command && code == SDLK_q)
        window->leaving = true;
    else if (command && code == SDLK_c)
        copy_screen(window->live);
    else if (command && code == SDLK_v)
        paste(window->live);
    else if (code == SDLK_F11 && !event->repeat)
        display_toggle_full_screen(&window->display);
    else if (named_key(code) != 0)
        live_key(window->live, window->last_id, named_key(code), window->last_repeats);
    /* The right Ctrl is a fire button, and must not stop the other player's letters. */
    else if ((event->keysym.mod & KMOD_RCTRL) != 0 && code >= ' ' && code <= '~')
        live_key(window->live, window->last_id, (uint32_t)code, window->last_repeats);
}

static void text_input(struct window *window, const char *text)
{
    for (size_t at = 0, len = strlen(text); at < len;) {
        uint32_t character;
        at += utf8_read(text + at, len - at, &character);
        live_key(window->live, window->last_id, character, window->last_repeats);
        /* A character that came with no key, from an input method, will get no release. */
        window->last_id = TAPPED;
    }
}

static void take_event(struct window *window, const SDL_Event *event)
{
    struct live *live = window->live;
    switch (event->type) {
    case SDL_QUIT:
        window->leaving = true;
        break;
    case SDL_KEYDOWN:
        key_down(window, &event->key);
        break;
    case SDL_KEYUP:
        controls_release(&live->controls, (uint32_t)event->key.keysym.scancode + 1);
        break;
    case SDL_TEXTINPUT:
        text_input(window, event->text.text);
        break;
    case SDL_DROPFILE:
        live_load(live, event->drop.file);
        sdl.free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        window->display.exposed = true;
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            controls_release_all(&live->controls);
        break;
    default:
        gamepads_event(&window->gamepads, event, live);
    }
}

static void draw(struct window *window)
{
    struct live *live = window->live;
    struct buf overlay = { 0 };
    if (live->helping)
        live_help(live, OWN_KEYS, &overlay);
    else if (live->notice_ticks > 0 || live->paused)
        buf_add_str(&overlay, live->notice);
    display_draw(&window->display, live->session.machine, live->watch.picture, buf_str(&overlay),
                 live->helping);
    buf_free(&overlay);
    if (window->titled != live->session.name)
        display_set_title(&window->display, path_name(live->session.name));
    window->titled = live->session.name;
}

const char *window_play(struct live *live)
{
    struct window window = { .live = live };
    const char *problem = display_open(&window.display, live->session.machine, live->watch.picture);
    if (problem != NULL)
        return problem;
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
    sdl.StartTextInput();
    live->watch.wants_sound = window.display.audio != 0;

    struct pace pace = { 0 };
    for (unsigned skipped = 0; !window.leaving && !pace_is_stopped();) {
        bool in_time = pace_wait(&pace, live->session.machine);
        for (SDL_Event event; sdl.PollEvent(&event);)
            take_event(&window, &event);
        gamepads_read(&window.gamepads, &live->controls);
        if (live_tick(live))
            display_play(&window.display, &live->watch.sound);
        skipped = in_time || skipped == MOST_SKIPPED_FRAMES ? 0 : skipped + 1;
        if (skipped == 0)
            draw(&window);
    }
    display_close(&window.display);
    return NULL;
}
#endif
