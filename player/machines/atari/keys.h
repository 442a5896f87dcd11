/* Which keys the Atari has: their names, their codes and the characters that they give. */
#ifndef PLAYER_MACHINES_ATARI_KEYS_H
#define PLAYER_MACHINES_ATARI_KEYS_H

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

/* For `struct family`. */
int atari_keys_find(const char *name);
bool atari_keys_for(unsigned code, struct inputs *inputs);

/* The key code, with SHIFT and CONTROL, that gives a character with no lock on; or -1. */
int atari_keys_code_for(uint8_t character);

/* Adds such a code's keys to those of a `struct inputs`. */
void atari_keys_hold_code(uint64_t held[2], int code);

#endif
