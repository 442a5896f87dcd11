/* Writes mono PCM WAV files: wav_start(), then samples or levels, then wav_finish(). */
#ifndef COMMON_MEDIA_WAV_H
#define COMMON_MEDIA_WAV_H

#include "common/base/memory.h"

/* The swing of a tape signal: loud, with room for a player's filters to overshoot. */
#define WAV_TAPE_LEVEL 30000

struct wav {
    struct buf *file;
    size_t start; /* of the header in `file` */
    unsigned rate, bits;
    uint64_t remainder; /* the part of a sample that levels have left over, times their clock */
};

/* Appends a header to `file`, which the caller owns. `bits` is 8 or 16. */
void wav_start(struct wav *wav, struct buf *file, unsigned rate, unsigned bits);
void wav_add_samples(struct wav *wav, const int16_t *samples, size_t count);

/* Holds a level for `ticks` of a clock. With one clock throughout, rounding never adds up. */
void wav_add_level(struct wav *wav, int16_t level, uint32_t ticks, uint32_t clock_hz);

/* Fills in the header's sizes. */
void wav_finish(struct wav *wav);

#endif
