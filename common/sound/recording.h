/*
 * common/sound decodes recordings of cassettes, for any machine. It works in these steps:
 *
 *     sound_source   gives one channel at a time, at SAMPLE_RATE
 *     waveform.c     filters out hum, clicks and hiss, and finds the edges of the pulses
 *     bit_run.c      reads cycles as bits, and lists the possible readings of each damaged stretch
 *     bit_choice.c   picks the one reading that passes the format's check, if there is just one
 *     recording.c    merges the blocks that each channel and each filter gave
 *
 * A machine supplies a `struct tape_signal`, which finds its own blocks with the middle steps:
 * see media/tape_recording.c and zx80/cassette.c. All times are counted in samples.
 */
#ifndef COMMON_SOUND_RECORDING_H
#define COMMON_SOUND_RECORDING_H

#include "common/base/diag.h"
#include "common/sound/bits.h"

struct sound_layout {
    unsigned channels;
    bool is_mono; /* every channel holds the same samples */
};

/* A sound file and the means to read it. common/host/library.h makes one. */
struct sound_source {
    const char *name;
    struct bytes file;

    /* Fills `samples` from one channel, counted from 0; or reports why it cannot. */
    bool (*read)(const struct sound_source *source, unsigned channel, struct samples *samples,
                 struct sound_layout *layout, struct diag *diag);
};

/* A Spectrum's block, or a ZX80's program. */
struct recorded_block {
    double start, end;
    enum bit_verdict verdict;
    struct buf bytes;  /* unless the verdict is good, these are only the likeliest */
    double fault_time; /* and these two say where the trouble is */
    size_t fault_byte;
    bool was_chosen;    /* the check had to settle a doubt, besides that of where the block ends */
    bool is_disputed;   /* two channels disagree about it */
    size_t clear_count; /* of bits that needed no search */
    size_t gap_count;   /* of damaged stretches */
    VEC(double) edges;  /* of a Spectrum block that must be played, as its bytes are not known */
};

/* In the order of their times. All zeros is empty. */
struct recording {
    struct recorded_block *items;
    size_t count, capacity;
};

/* How to listen for one machine. */
struct tape_signal {
    /* The second is tried only on a recording in which the first leaves something unread. */
    struct sound_filter filters[2];
    void (*find_blocks)(const struct waveform *waveform, const void *context,
                        struct recording *found);
    const void *context;
};

/* Takes each block from the channel that has it best. False if the sound file cannot be read. */
bool recording_read(struct recording *recording, struct sound_source source,
                    const struct tape_signal *signal, struct diag *diag);
void recording_free(struct recording *recording);

/* Adds what one filter lets be heard in one channel. Takes over `samples`. */
void recording_listen(struct recording *recording, struct samples samples,
                      const struct tape_signal *signal, const struct sound_filter *filter);

/* A block with the outcome of a choice, and no bytes yet. */
struct recorded_block recorded_block_of(const struct bit_run *run, const struct bit_choice *choice);
void recorded_block_free(struct recorded_block *block);

/* As a sound editor shows it: "1:07.254". */
const char *recording_time(struct arena *arena, double time);

/* Such as "at 0:05.120 some bits are in doubt", for a verdict of doubt or loss. */
const char *recording_fault(struct arena *arena, const struct recorded_block *block);

#endif
