/*
 * Instant LOAD, SAVE, VERIFY and MERGE, and a user who knows when to wind the tape.
 * The machine's `tapes` hold the media's reel, then what the program has saved, as a TAP file.
 */
#ifndef PLAYER_MACHINES_SPECTRUM_CASSETTE_H
#define PLAYER_MACHINES_SPECTRUM_CASSETTE_H

#include "common/media/tape_deck.h"

struct spectrum;

#define CASSETTE_SAVED_LIMIT (512 << 10)

struct cassette {
    struct tape_deck deck;
    uint32_t reel_size, saved_size;
    uint32_t replay; /* the offset of the saved data block whose header was just loaded; or 0 */
    bool rewound;    /* in this search for a header */

    /* For signal.c and loader.c. */
    bool playing;
    struct tape_pulse pulse;
    int64_t pulse_end; /* from the start of the frame */
    uint32_t reads;    /* of the input, in this frame */
    bool on_trial;
};

/* Each is for its place in the firmware. */
void cassette_load(struct spectrum *zx);
void cassette_save(struct spectrum *zx);
void cassette_skip_gap(struct spectrum *zx);

/* Whether the media goes on with a block that has no header, which only machine code can load. */
bool cassette_has_bare_block_ahead(const struct spectrum *zx);

struct bytes cassette_saved(const struct spectrum *zx);

#endif
