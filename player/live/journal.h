/* What a person did, frame by frame, to be written as a script. */
#ifndef PLAYER_LIVE_JOURNAL_H
#define PLAYER_LIVE_JOURNAL_H

#include "player/machine/machine.h"

/* Just before a frame: the inputs became these, and then `typed` was started unless it is -1. */
struct deed {
    uint64_t frame;
    struct inputs inputs;
    int typed;
};

struct journal {
    struct machine *start;
    VEC(struct deed) deeds;
};

void journal_start(struct journal *journal, const struct machine *machine);

/* Call before each frame, once the inputs are set. */
void journal_note(struct journal *journal, const struct machine *machine, int typed);

/* After a rewind: drops what came from the machine's present frame on. */
void journal_rewind(struct journal *journal, const struct machine *machine);
void journal_free(struct journal *journal);

#endif
