/* What a person does to the window: keys, the clipboard, gamepads and dropped files. */
#include "player/window/display.h"

#ifdef WITH_SDL
#include <string.h>

#include "common/base/utf8.h"

#define DEAD_ZONE 16000
#define FIRST_BUTTON_ID 0x10000 /* above every scancode */

/* A Mac's Option key makes characters, and its shortcuts are on Command. */
#ifdef __APPLE__
#define COMMAND_MODIFIERS KMOD_GUI
#define ALT_MODIFIERS KMOD_LCTRL
#else
#define COMMAND_MODIFIERS (KMOD_LCTRL | KMOD_GUI)
#define ALT_MODIFIERS KMOD_LALT
#endif

/* Gamepads */

static void plug_in(struct events *events, int device)
{
    for (size_t port = 0; port < COUNT_OF(events->gamepads); port++) {
        if (events->gamepads[port] == NULL) {
            events->gamepads[port] = sdl.GameControllerOpen(device);
            if (events->gamepads[port] != NULL)
                live_notice(events->live, "a gamepad is joystick %zu", port);
            return;
        }
    }
}

static void unplug(struct events *events)
{
    for (size_t port = 0; port < COUNT_OF(events->gamepads); port++) {
        if (events->gamepads[port] != NULL &&
            !sdl.GameControllerGetAttached(events->gamepads[port])) {
            sdl.GameControllerClose(events->gamepads[port]);
            events->gamepads[port] = NULL;
        }
    }
}

static void take_gamepad_event(struct events *events, const SDL_Event *event)
{
    struct live_session *live = events->live;
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        plug_in(events, event->cdevice.which);
    else if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        unplug(events);
    else if (event->type == SDL_CONTROLLERBUTTONUP)
        controls_release(&live->controls, FIRST_BUTTON_ID + event->cbutton.button);
    if (event->type != SDL_CONTROLLERBUTTONDOWN)
        return;
    uint8_t button = event->cbutton.button;
    if (button == SDL_CONTROLLER_BUTTON_START)
        live_key(live, FIRST_BUTTON_ID + button, KEY_F(4), false);
    else if (button == SDL_CONTROLLER_BUTTON_BACK)
        live_key(live, FIRST_BUTTON_ID + button, KEY_F(3), false);
    else if (button == SDL_CONTROLLER_BUTTON_Y)
        live_key(live, FIRST_BUTTON_ID + button, KEY_F(2), false);
}

static uint8_t read_pad(SDL_GameController *pad)
{
    static const struct {
        SDL_GameControllerButton button;
        uint8_t direction;
    } buttons[] = {
        { SDL_CONTROLLER_BUTTON_DPAD_UP, JOY_UP },
        { SDL_CONTROLLER_BUTTON_DPAD_DOWN, JOY_DOWN },
        { SDL_CONTROLLER_BUTTON_DPAD_LEFT, JOY_LEFT },
        { SDL_CONTROLLER_BUTTON_DPAD_RIGHT, JOY_RIGHT },
        { SDL_CONTROLLER_BUTTON_A, JOY_FIRE },
        { SDL_CONTROLLER_BUTTON_B, JOY_FIRE },
    };
    int x = sdl.GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
    int y = sdl.GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
    unsigned directions = (x < -DEAD_ZONE ? JOY_LEFT : 0) | (x > DEAD_ZONE ? JOY_RIGHT : 0) |
                          (y < -DEAD_ZONE ? JOY_UP : 0) | (y > DEAD_ZONE ? JOY_DOWN : 0);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (sdl.GameControllerGetButton(pad, buttons[i].button))
            directions |= buttons[i].direction;
    }
    return (uint8_t)directions;
}

/* The keyboard */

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

static void copy_screen(struct live_session *live)
{
    struct buf text = { 0 };
    screen_text(live->session.machine, &text);
    if (sdl.SetClipboardText(buf_str(&text)) == 0)
        live_notice(live, "copied the screen's text");
    buf_free(&text);
}

static void paste(struct live_session *live)
{
    char *text = sdl.GetClipboardText();
    if (text != NULL)
        live_paste(live, text);
    sdl.free(text);
}

static void key_down(struct events *events, const SDL_KeyboardEvent *event)
{
    SDL_Keycode code = event->keysym.sym;
    bool command = (event->keysym.mod & COMMAND_MODIFIERS) != 0 && !event->repeat;
    bool is_character = code >= ' ' && code <= '~';
    events->last_id = (uint32_t)event->keysym.scancode + 1;
    events->last_repeats = event->repeat != 0;
    events->last_is_taken = is_character && (event->keysym.mod & ALT_MODIFIERS) != 0;
    if (command && code == SDLK_q)
        events->leaving = true;
    else if (command && code == SDLK_c)
        copy_screen(events->live);
    else if (command && code == SDLK_v)
        paste(events->live);
    else if (code == SDLK_F11 && !event->repeat)
        display_toggle_full_screen(events->display);
    else if (named_key(code) != 0)
        live_key(events->live, events->last_id, named_key(code), events->last_repeats);
    else if (events->last_is_taken)
        live_key(events->live, events->last_id, KEY_ALT + (uint32_t)code, events->last_repeats);
    /* The right Ctrl is a fire button, and must not stop the other player's letters. */
    else if ((event->keysym.mod & KMOD_RCTRL) != 0 && is_character)
        live_key(events->live, events->last_id, (uint32_t)code, events->last_repeats);
}

static void text_input(struct events *events, const char *text)
{
    for (size_t at = 0, len = strlen(text); at < len && !events->last_is_taken;) {
        uint32_t character;
        at += utf8_read(text + at, len - at, &character);
        live_key(events->live, events->last_id, character, events->last_repeats);
        /* A character that came with no key, from an input method, will get no release. */
        events->last_id = TAPPED;
    }
}

static void take(struct events *events, const SDL_Event *event)
{
    struct live_session *live = events->live;
    switch (event->type) {
    case SDL_QUIT:
        events->leaving = true;
        break;
    case SDL_KEYDOWN:
        key_down(events, &event->key);
        break;
    case SDL_KEYUP:
        events->last_is_taken = false;
        controls_release(&live->controls, (uint32_t)event->key.keysym.scancode + 1);
        break;
    case SDL_TEXTINPUT:
        text_input(events, event->text.text);
        break;
    case SDL_DROPFILE:
        live_open(live, event->drop.file);
        sdl.free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        events->display->exposed = true;
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            controls_release_all(&live->controls);
        break;
    default:
        take_gamepad_event(events, event);
    }
}

void events_poll(struct events *events)
{
    for (SDL_Event event; sdl.PollEvent(&event);)
        take(events, &event);
    for (size_t port = 0; port < COUNT_OF(events->gamepads); port++) {
        SDL_GameController *pad = events->gamepads[port];
        events->live->controls.gamepads[port] = pad != NULL ? read_pad(pad) : 0;
    }
}
#endif
