/* Finds the Spectrum's blocks in a waveform. tape_recording.h makes a tape of them. */
#ifndef COMMON_MEDIA_TAPE_LISTEN_H
#define COMMON_MEDIA_TAPE_LISTEN_H

#include "common/media/tape_deck.h"
#include "common/sound/recording.h"

#define TSTATES_PER_SAMPLE ((double)TAPE_CLOCK_HZ / SAMPLE_RATE)

extern const struct tape_signal spectrum_signal;

#endif
