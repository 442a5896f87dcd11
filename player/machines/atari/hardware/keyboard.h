/*
 * The keyboard and the console keys: their names, codes and characters, and pressing them.
 *
 * Not emulated: the phantom keys that the matrix gives when three keys are down.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_KEYBOARD_H
#define PLAYER_MACHINES_ATARI_HARDWARE_KEYBOARD_H

#include "player/machine/machine.h"

#define KEY_COUNT 64

/* Bits of `inputs.keys[1]`. Those of `keys[0]` are POKEY's 64 key codes. */
enum special_key {
    SPECIAL_START = 0x01,
    SPECIAL_SELECT = 0x02,
    SPECIAL_OPTION = 0x04,
    SPECIAL_SHIFT = 0x08,
    SPECIAL_CONTROL = 0x10,
    SPECIAL_BREAK = 0x20,
    SPECIAL_RESET = 0x40,
    SPECIAL_UP = 0x80, /* then down, left and right: each stands for CONTROL and another key */
};

struct atari;

struct atari_keyboard {
    uint64_t held[2]; /* in the last frame */
    uint8_t last_code;
    uint8_t frames_up; /* since any key was down, up to 255 */
    bool boots_with_option;
};

/* What has gone down since the last frame. */
struct key_presses {
    bool key, reset;
};

/* For `struct family`. */
int atari_keys_find(const char *name);
bool atari_keys_for(unsigned code, struct inputs *inputs);

/* The key code, with SHIFT and CONTROL, that gives a character with no lock on; or -1. */
int atari_keys_code_for(uint8_t character);

/* Each frame starts with a scan of the host's keys, perhaps a press of another, and a hold. */
struct key_presses atari_keys_scan(struct atari *atari);
void atari_keys_press(struct atari *atari, uint8_t code);
void atari_keys_hold(struct atari *atari, bool also_last_pressed);

/* With no BASIC fitted, OPTION is down from a cold start until the first disk command. */
void atari_keys_hold_option(struct atari *atari, bool down);

#endif
