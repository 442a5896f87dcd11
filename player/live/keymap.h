/* What each of the host's keys means on a machine. */
#ifndef PLAYER_LIVE_KEYMAP_H
#define PLAYER_LIVE_KEYMAP_H

#include "player/machine/machine.h"

/* Keys that are not characters. Those are their own code points. */
enum host_key {
    KEY_ENTER = 0x110000,
    KEY_BACKSPACE,
    KEY_TAB,
    KEY_ESCAPE,
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_SHIFT,
    KEY_RIGHT_CONTROL,
    KEY_ALT,                /* plus an ASCII character: Alt with that key */
    KEY_F1 = KEY_ALT + 128, /* to KEY_F1 + 11 */
};

#define KEY_F(n) (KEY_F1 + (n)-1)

/* The machine's code for a character or for Enter; or -1. */
int keymap_code(const struct machine *machine, uint32_t key);

/* These add what is held, and are false if the machine has no such thing. */
bool keymap_add_code(const struct machine *machine, int code, struct inputs *inputs);
bool keymap_add_named(const struct machine *machine, uint32_t key, struct inputs *inputs);
bool keymap_add_joystick(const struct machine *machine, uint32_t key, struct inputs *inputs);

/* The machine's key that Alt stands for. */
const char *keymap_alt_name(const struct machine *machine);

#endif
