/* Spectrum tapes that must be listened to: recordings, and the TZX blocks that hold only pulses. */
#ifndef COMMON_MEDIA_TAPE_RECORDING_H
#define COMMON_MEDIA_TAPE_RECORDING_H

#include "common/media/tape.h"
#include "common/sound/recording.h"

/* Whether it is a sound file. A TAP starts with a length, which may look like a signature. */
bool tape_is_recording(struct bytes file);

/*
 * Makes a tape of a sound file. A block that could not be read for sure has its `fault`. A signal
 * for a program's own loader is a TZX_DIRECT block with no data. Finding nothing is no error here.
 */
bool tape_read_recording(struct tape *tape, struct sound_source source, struct diag *diag);

/*
 * After each TZX block of pulses, inserts the ROM-speed blocks that can be heard in it. False if
 * there are too many pulses to hear them all.
 */
bool tape_hear_pulses(struct tape *tape);

/* Appends a TAP, or else a TZX. A heard block becomes standard data if good, and pulses if not. */
void tape_write(const struct tape *tape, struct buf *file);

#endif
