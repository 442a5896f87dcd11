/* Finds the bits that may lie in a damaged stretch of a run. */
#ifndef COMMON_SOUND_BIT_GAP_H
#define COMMON_SOUND_BIT_GAP_H

#include "common/sound/bits.h"

#define MOST_POINTS 32

/* How far flutter may take the speed from that of the bits nearby. */
#define SPEED_ERROR 0.04

/* What a 0 or a 1 looks like on this tape, at evenly spaced points. */
struct bit_shape {
    int count, first_pulse; /* of points, and of those in the first pulse */
    double length;          /* in samples, at the right speed */
    double level[MOST_POINTS];
};

struct bit_gap {
    const struct waveform *waveform;
    const struct bit_shape *shapes;
    double edge_error;
    double start, end;
    double stretch, gain; /* of the bits on either side, compared with the shapes */
    double slack;         /* how loud damage itself may be */
    double noise;         /* how far a sound point usually is from its shape */
};

static inline double bit_point_time(const struct bit_shape *shape, int point, double start,
                                    double length)
{
    return start + (point + 0.5) * length / shape->count;
}

/* Appends to the run's readings those that fill the gap, best first; none if they are too many. */
void bit_gap_fill(const struct bit_gap *gap, struct bit_run *run);

/* The same after the last clear bit, where `end` is not known. One reading is always empty. */
void bit_gap_fill_tail(const struct bit_gap *gap, struct bit_run *run);

#endif
