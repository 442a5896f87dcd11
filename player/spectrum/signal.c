#include "player/spectrum/signal.h"

#include <string.h>

#include "player/spectrum/spectrum.h"

enum {
    LOADER_READS = 100, /* in a frame; scanning the keyboard from BASIC takes far fewer */
    TRIAL_TIME = 2000,
    TRIAL_PULSE = 256,
};

static void play_until(struct spectrum *zx, int64_t now)
{
    struct cassette *cassette = &zx->cassette;
    while (cassette->playing && cassette->pulse_end <= now) {
        cassette->playing =
            tape_deck_pulse(&cassette->deck, zx->tapes, &cassette->pulse) && !cassette->pulse.stop;
        cassette->pulse_end += cassette->pulse.tstates;
    }
}

bool signal_read(struct spectrum *zx, uint32_t now)
{
    struct cassette *cassette = &zx->cassette;
    if (cassette->on_trial)
        return cassette->pulse.high && now / TRIAL_PULSE % 2 != 0;
    cassette->reads++;
    play_until(zx, now);
    return cassette->playing && cassette->pulse.high;
}

/* Runs a copy of the machine for a moment, with or without a signal. */
static struct z80 trial(const struct spectrum *zx, struct spectrum *copy, bool with_signal)
{
    static const struct frame_output nothing;
    memcpy(copy, zx, sizeof *copy);
    copy->output = &nothing;
    copy->stop_mask = 0;
    copy->cassette.on_trial = copy->cassette.playing = true;
    copy->cassette.pulse.high = with_signal;
    spectrum_run_cpu(copy, TRIAL_TIME);
    return copy->cpu;
}

/* A wait for a key reads the port as often as a loader does, but ignores the signal. */
static bool is_listening(const struct spectrum *zx)
{
    if (zx->cassette.reads < LOADER_READS)
        return false;
    struct spectrum *copy = memory_alloc(sizeof *copy);
    struct z80 silent = trial(zx, copy, false), loud = trial(zx, copy, true);
    free(copy);
    return silent.pc != loud.pc || silent.clock != loud.clock || silent.r != loud.r;
}

static bool has_more(const struct spectrum *zx)
{
    struct tape_deck deck = zx->cassette.deck;
    struct tape_pulse pulse;
    return tape_deck_pulse(&deck, zx->tapes, &pulse);
}

void signal_end_frame(struct spectrum *zx)
{
    struct cassette *cassette = &zx->cassette;
    play_until(zx, zx->machine.cycles_per_frame);
    cassette->pulse_end =
        cassette->playing ? cassette->pulse_end - zx->machine.cycles_per_frame : 0;

    /* Only between blocks does the tape stop: loaders ignore it for long spells within one. */
    if (!cassette->playing || cassette->pulse.silent)
        cassette->playing = has_more(zx) && is_listening(zx);
    cassette->reads = 0;
}
