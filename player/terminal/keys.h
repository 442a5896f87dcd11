/* The bytes that a terminal sends, as keys. */
#ifndef PLAYER_TERMINAL_KEYS_H
#define PLAYER_TERMINAL_KEYS_H

#include "player/live/controls.h"

#define CONTROL(letter) ((letter)&0x1F)

struct terminal_key {
    size_t len;          /* bytes used; 0 if the rest has yet to come */
    uint32_t key;        /* a character, a control code or an enum host_key; 0 for none */
    struct bytes pasted; /* or this */
    bool lost_focus;

    /* From a terminal with kitty's keyboard protocol, which first answers that it has it. */
    bool promises_releases;
    uint32_t id; /* of the physical key, or TAPPED */
    bool repeats, released;
};

/* With `settled`, nothing more is on its way, so a lone ESC is the key of that name. */
struct terminal_key terminal_key_read(struct bytes input, bool settled);

#endif
