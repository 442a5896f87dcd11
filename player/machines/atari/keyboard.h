/* The keyboard and the console keys: what the host holds down, and typing on its behalf. */
#ifndef PLAYER_MACHINES_ATARI_KEYBOARD_H
#define PLAYER_MACHINES_ATARI_KEYBOARD_H

#include "player/machines/atari/keys.h"

#define NO_KEY_CODE 0xFF

struct atari;

enum typing_stage {
    TYPING_NONE,
    TYPING_READY,   /* to press the key, once the machine can take it */
    TYPING_PRESSED, /* until the key has been read */
};

struct keyboard {
    uint64_t held[2]; /* in the last frame */
    uint8_t last_code;
    bool boots_with_option;
    unsigned frames_up; /* since any key was down */

    enum typing_stage stage;
    uint8_t character;
    unsigned frames;     /* since its key went down */
    unsigned read_after; /* that count, when the program itself looked at it; or 0 */
    bool changed_locks;
    uint8_t shift_lock, inverse_lock; /* the OS's, to be put back */
};

bool atari_keys_type(struct keyboard *keyboard, unsigned code);

/* Returns whether RESET has just gone down. */
bool atari_keys_start_frame(struct atari *atari);
void atari_keys_end_frame(struct atari *atari);

/* OPTION is down from a cold start until the first disk command: that tells an OS "no BASIC". */
void atari_keys_hold_option(struct atari *atari, bool down);

/* The program, and not the OS, has read CH or KBCODE. */
void atari_keys_note_read(struct keyboard *keyboard);

static inline bool atari_keys_awaits_reading(const struct keyboard *keyboard)
{
    return keyboard->stage == TYPING_PRESSED && keyboard->read_after == 0;
}

#endif
