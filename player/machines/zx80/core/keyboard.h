/* The ZX80's forty keys. A set of them is a bit for each. */
#ifndef PLAYER_MACHINES_ZX80_CORE_KEYBOARD_H
#define PLAYER_MACHINES_ZX80_CORE_KEYBOARD_H

#include "common/base/util.h"

/* Keys are numbered by half-row (A8 to A15), and then by data bit. */
#define ZX80_ROW_KEYS 5
#define ZX80_KEY_SHIFT 0
#define ZX80_KEY_SPACE 35
#define ZX80_KEY_COUNT 40
#define ZX80_KEY_BIT(key) ((uint64_t)1 << (key))

/* What the editing keys give in place of a character. */
enum zx80_editing_key {
    ZX80_UP = 0x70,
    ZX80_DOWN,
    ZX80_LEFT,
    ZX80_RIGHT,
    ZX80_HOME,
    ZX80_EDIT,
    ZX80_RUBOUT = 0x77,
};

/* The code that a key other than SHIFT gives where no keyword is due. */
uint8_t zx80_key_code(unsigned key, bool shifted);

/* For `family.find_key`. Names such as RUBOUT get numbers from ZX80_KEY_COUNT up. */
int zx80_find_key(const char *name);

/* The keys that are down, given the bits from zx80_find_key(). */
uint64_t zx80_real_keys(uint64_t named);

/* The keys for a character, a token or TYPE_ENTER; 0 if none give it. */
uint64_t zx80_keys_for(unsigned code);

#endif
