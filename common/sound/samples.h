/* One channel of sound, at the one rate that the decoder works at. Times are counted in samples. */
#ifndef COMMON_SOUND_SAMPLES_H
#define COMMON_SOUND_SAMPLES_H

#include "common/base/memory.h"
#include "common/base/util.h"

/* About seven samples to the Spectrum's shortest pulse, and eight to a cycle of the ZX80's tone. */
#define SAMPLE_RATE 28000
#define SAMPLE_MINUTES_LIMIT 125

/* All zeros is empty; release it with VEC_FREE(). */
struct samples {
    float *items;
    size_t count, capacity;
    double filled, sum; /* of the sample that is being made */
};

/*
 * Holds a level for a time, which need not be whole: each sample is the mean over its own time.
 * That converts any rate, and any list of pulses. False once the limit is reached.
 */
static inline bool samples_hold(struct samples *samples, float level, double time)
{
    while (samples->filled + time >= 1) {
        if (samples->count == (size_t)SAMPLE_MINUTES_LIMIT * 60 * SAMPLE_RATE)
            return false;
        VEC_PUSH(samples, (float)(samples->sum + level * (1 - samples->filled)));
        time -= 1 - samples->filled;
        samples->filled = samples->sum = 0;
    }
    samples->filled += time;
    samples->sum += level * time;
    return true;
}

#endif
