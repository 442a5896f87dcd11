/*
 * Reads an unbroken run of bits from a waveform, for any machine whose bit is one high pulse and
 * one low pulse, and whose 1 lasts longer than its 0. It never guesses: where damage leaves several
 * readings open it keeps them all, for the format's own checks to choose among (bit_choice.h).
 */
#ifndef COMMON_SOUND_BIT_RUN_H
#define COMMON_SOUND_BIT_RUN_H

#include "common/base/memory.h"
#include "common/sound/waveform.h"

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
    bool ends_unheard; /* in silence at the end of the run: it may cast doubt, but never wins */
    double penalty; /* from 0 for the best fit, to 1 for one that the signal just about rules out */
};

struct bit_doubt {
    double time;
    size_t at;           /* how many of the run's sure bits come before it */
    size_t first, count; /* its readings, best first; none if too much is lost to list them */
};

struct bit_run {
    double start, end;
    double clear_time; /* how much of that is taken by bits that needed no search */
    size_t clear_count;
    size_t gap_count;    /* damaged stretches, doubtful or not */
    size_t first_gap_at; /* how many bits come before the first of them */
    bool starts_clear;   /* its first bit is not in one */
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

#endif
