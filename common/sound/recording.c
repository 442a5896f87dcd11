/*
 * Listens to each channel of a recording, through a second filter too if need be, and merges what
 * they hear. Blocks that overlap in time are taken for the same block:
 *
 *     left     good A     damaged    good C
 *     right    damaged    good B     good, but not C
 *     result   A          B          in doubt
 */
#include "common/sound/recording.h"

#include <math.h>
#include <string.h>

/* More than a cassette has tracks. */
#define MOST_CHANNELS 4

static bool overlap(const struct recorded_block *a, const struct recorded_block *b)
{
    return a->start < b->end && b->start < a->end;
}

static bool is_good(const struct recorded_block *block)
{
    return block->verdict == BITS_GOOD;
}

/* On a ZX80, one reading may have bytes after the program that the other has not. */
static bool is_same_block(const struct recorded_block *a, const struct recorded_block *b)
{
    size_t len = MIN(a->bytes.len, b->bytes.len);
    return len == 0 || memcmp(a->bytes.data, b->bytes.data, len) == 0;
}

/* Two good blocks that differ are both kept: the channels may hold different programs. */
static bool adds_something(const struct recording *recording, const struct recorded_block *block,
                           bool is_retry)
{
    size_t clear_before = 0;
    bool is_first = true;
    for (size_t i = 0; i < recording->count; i++) {
        const struct recorded_block *old = &recording->items[i];
        if (!overlap(old, block))
            continue;
        if (old->is_disputed || (is_good(old) && (!is_good(block) || is_same_block(old, block))))
            return false;
        /* A second filter must hear fewer gaps, or trying filters would be a way of guessing. */
        if (!is_good(old) && is_retry && block->was_chosen && block->gap_count >= old->gap_count &&
            old->verdict == BITS_IN_DOUBT)
            return false;
        clear_before += old->clear_count;
        is_first = false;
    }
    return is_first || is_good(block) || block->clear_count > 2 * clear_before;
}

/* One block that is has two different good readings is not known after all. */
static bool contradicts(struct recording *recording, const struct recorded_block *block)
{
    for (size_t i = 0; i < recording->count && is_good(block); i++) {
        struct recorded_block *old = &recording->items[i];
        if (!is_good(old) || fabs(old->end - block->end) > LONGEST_GAP / 4 ||
            is_same_block(old, block))
            continue;
        for (old->fault_byte = 0;
             old->bytes.data[old->fault_byte] == block->bytes.data[old->fault_byte];)
            old->fault_byte++;
        old->verdict = BITS_IN_DOUBT;
        old->is_disputed = true;
        old->fault_time =
            old->start + (old->end - old->start) * (double)old->fault_byte / (double)old->bytes.len;
        return true;
    }
    return false;
}

static void merge_block(struct recording *recording, struct recorded_block block, bool is_retry)
{
    if (contradicts(recording, &block) || !adds_something(recording, &block, is_retry)) {
        recorded_block_free(&block);
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < recording->count; i++) {
        struct recorded_block *old = &recording->items[i];
        if (overlap(old, &block) && !is_good(old))
            recorded_block_free(old);
        else
            recording->items[kept++] = *old;
    }
    recording->count = kept;
    VEC_PUSH(recording, block);
    for (; kept > 0 && recording->items[kept - 1].start > block.start; kept--)
        recording->items[kept] = recording->items[kept - 1];
    recording->items[kept] = block;
}

static bool is_all_read(const struct recording *recording)
{
    for (size_t i = 0; i < recording->count; i++) {
        if (!is_good(&recording->items[i]))
            return false;
    }
    return recording->count > 0;
}

void recording_listen(struct recording *recording, struct samples samples,
                      const struct tape_signal *signal, const struct sound_filter *filter)
{
    struct waveform waveform = waveform_make(samples, filter);
    struct recording found = { 0 };
    signal->find_blocks(&waveform, signal->context, &found);
    for (size_t i = 0; i < found.count; i++)
        merge_block(recording, found.items[i], filter != signal->filters);
    VEC_FREE(&found);
    waveform_free(&waveform);
}

bool recording_read(struct recording *recording, struct sound_source source,
                    const struct tape_signal *signal, struct diag *diag)
{
    *recording = (struct recording){ 0 };
    for (size_t i = 0; i < COUNT_OF(signal->filters) && !is_all_read(recording); i++) {
        struct sound_layout layout = { 1, false };
        for (unsigned channel = 0; channel < MIN(layout.channels, MOST_CHANNELS) && !layout.is_mono;
             channel++) {
            struct samples samples = { 0 };
            if (!source.read(&source, channel, &samples, &layout, diag)) {
                VEC_FREE(&samples);
                recording_free(recording);
                return false;
            }
            recording_listen(recording, samples, signal, &signal->filters[i]);
        }
    }
    return true;
}

void recording_free(struct recording *recording)
{
    for (size_t i = 0; i < recording->count; i++)
        recorded_block_free(&recording->items[i]);
    VEC_FREE(recording);
}

struct recorded_block recorded_block_of(const struct bit_run *run, const struct bit_choice *choice)
{
    return (struct recorded_block){
        .start = run->start,
        .end = run->end,
        .verdict = choice->verdict,
        .was_chosen = run->doubts.count > 1,
        .fault_time = choice->time,
        .fault_byte = choice->at / 8,
        .clear_count = run->clear_count,
        .gap_count = run->gap_count,
    };
}

void recorded_block_free(struct recorded_block *block)
{
    buf_free(&block->bytes);
    VEC_FREE(&block->edges);
}

const char *recording_time(struct arena *arena, double time)
{
    unsigned long ms = (unsigned long)(MAX(time, 0) * 1000 / SAMPLE_RATE);
    return arena_printf(arena, "%lu:%02lu.%03lu", ms / 60000, ms / 1000 % 60, ms % 1000);
}

const char *recording_fault(struct arena *arena, const struct recorded_block *block)
{
    return arena_printf(arena, "at %s %s", recording_time(arena, block->fault_time),
                        block->verdict == BITS_LOST ? "the signal is lost"
                                                    : "some bits are in doubt");
}
