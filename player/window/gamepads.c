#include "player/window/gamepads.h"

#ifdef WITH_SDL
#define DEAD_ZONE 16000
#define FIRST_BUTTON_ID 0x10000 /* above every scancode */

static void plug_in(struct gamepads *gamepads, int device, struct live *live)
{
    for (size_t port = 0; port < COUNT_OF(gamepads->ports); port++) {
        if (gamepads->ports[port] == NULL) {
            gamepads->ports[port] = sdl.GameControllerOpen(device);
            if (gamepads->ports[port] != NULL)
                live_notice(live, "a gamepad is joystick %zu", port);
            return;
        }
    }
}

static void unplug(struct gamepads *gamepads)
{
    for (size_t port = 0; port < COUNT_OF(gamepads->ports); port++) {
        if (gamepads->ports[port] != NULL &&
            !sdl.GameControllerGetAttached(gamepads->ports[port])) {
            sdl.GameControllerClose(gamepads->ports[port]);
            gamepads->ports[port] = NULL;
        }
    }
}

void gamepads_event(struct gamepads *gamepads, const SDL_Event *event, struct live *live)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED)
        plug_in(gamepads, event->cdevice.which, live);
    else if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        unplug(gamepads);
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

void gamepads_read(const struct gamepads *gamepads, struct controls *controls)
{
    for (size_t port = 0; port < COUNT_OF(gamepads->ports); port++)
        controls->gamepads[port] =
            gamepads->ports[port] != NULL ? read_pad(gamepads->ports[port]) : 0;
}
#endif
