#include "player/machines/spectrum/signal.h"

#include "player/machines/spectrum/spectrum.h"

#define TRIAL_PULSE 256 /* T-states */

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

void signal_end_frame(struct spectrum *zx)
{
    struct cassette *cassette = &zx->cassette;
    play_until(zx, zx->machine.cycles_per_frame);
    cassette->pulse_end =
        cassette->playing ? cassette->pulse_end - zx->machine.cycles_per_frame : 0;
}
