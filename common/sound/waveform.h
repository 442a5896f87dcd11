/* A recording with its hum, clicks and hiss filtered out, and the edges of its pulses. */
#ifndef COMMON_SOUND_WAVEFORM_H
#define COMMON_SOUND_WAVEFORM_H

#include "common/sound/samples.h"

/* The widths of moving averages, in samples. All are odd, so that none delays the signal. */
struct filter {
    int hum;              /* what changes more slowly than this is removed */
    int hiss;             /* and what changes faster */
    int level;            /* the time over which loudness is judged */
    float clip;           /* what is this many times the mean level is a click */
    bool silences_clicks; /* or else only clips them, which suits a signal that is all spikes */
    bool is_burst;        /* a pulse is a burst of a tone near 3.4 kHz, and not a level */
};

struct waveform {
    struct samples samples; /* silence is 0; for bursts, they are the loudness of the tone */
    VEC(double) edges;      /* their times; the even ones rise, and the odd ones fall */
};

/* Takes over `samples`. */
struct waveform waveform_make(struct samples samples, const struct filter *filter);
void waveform_free(struct waveform *waveform);

/* The level at any time, between samples too; 0 outside the recording. */
static inline double waveform_at(const struct waveform *waveform, double time)
{
    if (time < 0 || time + 1 >= (double)waveform->samples.count)
        return 0;
    const float *pair = waveform->samples.items + (size_t)time;
    return pair[0] + (pair[1] - pair[0]) * (time - (double)(size_t)time);
}

/* The mean distance from silence between two times. */
double waveform_loudness(const struct waveform *waveform, double start, double end);

/* The index of the first edge at or after a time; the count of edges if there is none. */
size_t waveform_edge_from(const struct waveform *waveform, double time);

#endif
