/*
 * This folder reads recordings of the ZX80's and the ZX81's tapes, which have the same signal; see
 * common/zx80/cassette.h. Neither machine writes a header or a check byte, so what shows that a
 * program is whole is its own layout.
 */
#ifndef COMMON_ZX8X_RECORDING_H
#define COMMON_ZX8X_RECORDING_H

#include "common/sound/recording.h"

/* How much of a program must be beyond doubt. */
enum zx80_need {
    ZX80_NEED_FILE,
    ZX80_NEED_LISTING, /* which shows few of the system variables */
};

/* Each block is a .o file, or a ZX81's name and .p file. Finding none is no error here. */
bool zx80_recording_read(struct recording *recording, struct sound_source source,
                         enum zx80_need need, struct diag *diag);

/* Reports a program that was not read for sure, with the time and the BASIC line of its trouble. */
bool zx80_recording_check(const struct recorded_block *program, const char *name,
                          struct diag *diag);

#endif
