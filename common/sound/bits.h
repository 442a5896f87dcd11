/*
 * The steps from samples to bits, for any machine whose bit is one high pulse and one low pulse,
 * and whose 1 lasts longer than its 0. They never guess: where damage leaves several readings open,
 * all are kept for the format's own check to choose among. Times are counted in samples.
 */
#ifndef COMMON_SOUND_BITS_H
#define COMMON_SOUND_BITS_H

#include "common/base/memory.h"

/* About seven samples to the Spectrum's shortest pulse, and eight to a cycle of the ZX80's tone. */
#define SAMPLE_RATE 28000
#define SAMPLE_MINUTES_LIMIT 125

/* One channel of sound, at SAMPLE_RATE. All zeros is empty; release it with VEC_FREE(). */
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

/* The widths of moving averages, in samples. All are odd, so that none delays the signal. */
struct sound_filter {
    int hum;              /* what changes more slowly than this is removed */
    int hiss;             /* and what changes faster */
    int level;            /* the time over which loudness is judged */
    float clip;           /* what is this many times the mean level is a click */
    bool silences_clicks; /* or else only clips them, which suits a signal that is all spikes */
    bool is_burst;        /* a pulse is a burst of a tone near 3.4 kHz, and not a level */
};

/* A recording with its hum, clicks and hiss filtered out, and the edges of its pulses. */
struct waveform {
    struct samples samples; /* silence is 0; for bursts, they are the loudness of the tone */
    VEC(double) edges;      /* their times; the even ones rise, and the odd ones fall */
};

/* Takes over `samples`. */
struct waveform waveform_make(struct samples samples, const struct sound_filter *filter);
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

/* A run ends where no clear bit comes for this long. */
#define LONGEST_GAP (SAMPLE_RATE / 10.0)

/* How a machine writes its bits. */
struct bit_code {
    double length[2];  /* of a 0 and a 1, at the right speed */
    double low[2];     /* of their low pulses */
    double edge_error; /* how far a deck may move the start of one */
    int points;        /* how many times the waveform is looked at in a 0 */
    double distortion; /* what damage may leave in a silence, as a part of a pulse */
};

/* One way to read a doubtful stretch. */
struct bit_reading {
    uint64_t bits; /* the last one is the lowest */
    unsigned count;
    bool ends_unheard; /* its last bits lie in silence, so it may cast doubt but never win */
    double penalty; /* from 0 for the best fit, to 1 for one that the signal just about rules out */
};

/* A damaged stretch that has several readings, or too many to list. */
struct bit_doubt {
    double time;
    size_t at;           /* how many of the run's sure bits come before it */
    size_t first, count; /* its readings, best first; none if too much is lost to list them */
};

/* The bits of one unbroken stretch of tape, such as a block. */
struct bit_run {
    double start, end;
    double clear_time; /* how much of that is taken by bits that needed no search */
    size_t clear_count;
    size_t gap_count;    /* damaged stretches, doubtful or not */
    size_t first_gap_at; /* how many bits come before the first of them */
    bool starts_clear;   /* its first bit is not damaged */
    struct buf sure;     /* a byte for each bit that is not in doubt */
    VEC(struct bit_doubt) doubts;
    VEC(struct bit_reading) readings;
};

/* Where a run is to be read. */
struct run_start {
    size_t edge;    /* the first that may start a bit; every second one after it may too */
    double stretch; /* 1.1 for a tape that runs 10% slow */
    double time;    /* of the first bit, if the format tells; otherwise negative */
};

/*
 * Looks from `start->edge` up to edge `end`, at every `step`th edge, for where bits begin at any
 * likely speed. Fills in `start`.
 */
bool bit_run_find(const struct waveform *waveform, const struct bit_code *code, size_t end,
                  size_t step, struct run_start *start);

/* With no clear bits there, the run's `clear_count` is 0. */
struct bit_run bit_run_read(const struct waveform *waveform, const struct bit_code *code,
                            struct run_start start);
void bit_run_free(struct bit_run *run);

/* What a format knows of its bits. */
struct bit_check {
    size_t count; /* of bits, if the format tells; otherwise 0 */

    /* The worst reading that may win. A weak check needs a low limit, or wrong ones would pass. */
    double most_penalty;

    /*
     * Whether these bits, a byte for each, pass. If so, it appends what they mean to `meaning`.
     * Two readings with the same meaning are not rivals.
     */
    bool (*passes)(const void *context, struct bytes bits, struct buf *meaning);
    const void *context;
};

enum bit_verdict {
    BITS_GOOD,     /* one reading passes, and no other that the signal allows does */
    BITS_IN_DOUBT, /* several pass, or none of the several that the signal allows */
    BITS_LOST,     /* a stretch could be almost anything */
    BITS_WRONG,    /* all were heard clearly, and they fail */
};

struct bit_choice {
    enum bit_verdict verdict;
    struct buf bits;    /* the chosen reading, or else the one that fits the signal best */
    struct buf meaning; /* if one passes */
    double time;        /* unless good: where the trouble is */
    size_t at;          /* and how many bits come before it */
};

/* Settles the doubts of a run by the format's check. */
struct bit_choice bit_choose(const struct bit_run *run, const struct bit_check *check);
void bit_choice_free(struct bit_choice *choice);

/* Appends the whole bytes that bits make, each with its top bit first. */
void bits_pack(struct bytes bits, struct buf *bytes);

#endif
