/* The ZX80's forty keys, and a typist who presses them when the machine is looking. */
#ifndef PLAYER_ZX80_KEYBOARD_H
#define PLAYER_ZX80_KEYBOARD_H

#include "common/base/util.h"

/* A key's number is five times its half-row (A8 to A15) plus its data bit. */
#define ZX80_KEY_SHIFT 0
#define ZX80_KEY_SPACE 35
#define ZX80_KEY_COUNT 40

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

/* All zeros is idle. */
struct zx80_typist {
    uint64_t keys;   /* for the character in hand; 0 once it has been read */
    unsigned quiet;  /* frames in which the firmware has seen no key */
    unsigned seen;   /* frames in which machine code has seen the keys, and then their release */
    bool was_polled; /* by machine code, in this frame */
};

/* `code` is a character, a token or TYPE_ENTER. False if no key gives it. */
bool zx80_typist_start(struct zx80_typist *typist, unsigned code);
bool zx80_typist_is_busy(const struct zx80_typist *typist);

/* The keys that the typist holds while the firmware waits for one, or machine code polls. */
uint64_t zx80_typist_keys_for_firmware(const struct zx80_typist *typist);
uint64_t zx80_typist_keys_for_program(struct zx80_typist *typist);

/* The firmware has taken a key. */
void zx80_typist_release(struct zx80_typist *typist);
void zx80_typist_end_frame(struct zx80_typist *typist, bool firmware_saw_no_key);

#endif
