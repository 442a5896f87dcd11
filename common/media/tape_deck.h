/*
 * Plays a Spectrum tape as pulses. A reel is the tape in playing order, with its jumps, loops and
 * calls unrolled, and a deck is a place on a reel. Neither has pointers or needs alignment, so both
 * can live inside a machine's state.
 *
 * Not played: TZX menus (the tape runs on) and the deprecated C64 blocks.
 */
#ifndef COMMON_MEDIA_TAPE_DECK_H
#define COMMON_MEDIA_TAPE_DECK_H

#include "common/media/tape.h"

#define TAPE_CLOCK_HZ 3500000

/* The ROM's pulses, in T-states. */
enum {
    ROM_PILOT = 2168,
    ROM_SYNC1 = 667,
    ROM_SYNC2 = 735,
    ROM_ZERO = 855,
    ROM_ONE = 1710,
};

/* Fills an empty buffer. A jump off the tape, an endless loop or a broken block is an error. */
bool tape_reel_make(struct buf *reel, const struct tape *tape, const char *name, struct diag *diag);

/* All zeros is the start of the reel. */
struct tape_deck {
    uint32_t part, step;
    bool high;
    bool is_open; /* no edge has ended the last pulse yet */
};

struct tape_pulse {
    uint32_t tstates; /* how long the level lasts; may be 0 */
    bool high;
    bool silent; /* a pause between blocks */
    bool stop;   /* the tape asks to be stopped here, until it is wanted again */
};

/* The next stretch of signal; false at the end of the tape. */
bool tape_deck_pulse(struct tape_deck *deck, const uint8_t *reel, struct tape_pulse *pulse);

/* The same for a reel that is only a part of a tape, and so ends with no edge of its own. */
bool tape_deck_part_pulse(struct tape_deck *deck, const uint8_t *reel, struct tape_pulse *pulse);

/* Whether the ROM could load the block, so that its last byte is the ROM's check byte. */
bool tape_has_rom_timing(const struct tape_block *block);

enum tape_ahead {
    TAPE_AHEAD_END,
    TAPE_AHEAD_BLOCK,  /* one with the ROM's timing, or near enough for the ROM to load it */
    TAPE_AHEAD_SIGNAL, /* anything else: it must be played */
};

/*
 * For instant loading. Winds past pauses, stops and a block whose pilot tone is over. If a block
 * is then ahead, gives its flag, payload and check byte, and winds on to the pause after it.
 */
enum tape_ahead tape_deck_take(struct tape_deck *deck, const uint8_t *reel, struct bytes *data);

#endif
