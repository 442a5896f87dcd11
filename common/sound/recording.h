/* What is on a recording of a cassette: the same steps for every machine. */
#ifndef COMMON_SOUND_RECORDING_H
#define COMMON_SOUND_RECORDING_H

#include "common/base/diag.h"
#include "common/base/memory.h"
#include "common/sound/bit_choice.h"

/* A Spectrum's block, or a ZX80's program. */
struct recorded_block {
    double start, end;
    enum bit_verdict verdict;
    struct buf bytes;  /* unless it is sound, only the likeliest */
    double fault_time; /* unless it is sound: where the trouble is */
    size_t fault_byte;
    bool was_chosen;    /* among readings of more than its last bits */
    bool is_disputed;   /* two channels disagree about it */
    size_t clear_count; /* of bits that needed no search */
    size_t gap_count;   /* of damaged stretches */

    /* The Spectrum's signal for a loader of the program's own: no bytes, but the times of its
     * edges. */
    VEC(double) edges;
};

/* In the order of their times. All zeros is empty. */
struct recording {
    struct recorded_block *items;
    size_t count, capacity;
};

/* How to listen for one machine. */
struct tape_signal {
    /* The second is tried only on a recording in which the first leaves something unread. */
    struct filter filters[2];
    void (*find_blocks)(const struct waveform *waveform, const void *context,
                        struct recording *found);
    const void *context;
};

/* Takes each block from the channel that has it best. False if the sound file cannot be read. */
bool recording_read(struct recording *recording, const char *name, struct bytes file,
                    const struct tape_signal *signal, struct diag *diag);
void recording_free(struct recording *recording);

/* Adds what one filter lets be heard in one channel. Takes over `samples`. */
void recording_listen(struct recording *recording, struct samples samples,
                      const struct tape_signal *signal, const struct filter *filter);

/* A block with the outcome of a choice, and no bytes yet. */
struct recorded_block recorded_block_of(const struct bit_run *run, const struct bit_choice *choice);
void recorded_block_free(struct recorded_block *block);

/* As a sound editor shows it: "1:07.254". */
const char *recording_time(struct arena *arena, double time);

/* Such as "at 0:05.120 some bits are in doubt", for a verdict of doubt or loss. */
const char *recording_fault(struct arena *arena, const struct recorded_block *block);

#endif
