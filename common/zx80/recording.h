/* The ZX80 programs on a recording of a cassette. */
#ifndef COMMON_ZX80_RECORDING_H
#define COMMON_ZX80_RECORDING_H

#include "common/sound/recording.h"

/* How much of a program must be beyond doubt. */
enum zx80_need {
    ZX80_NEED_FILE,
    ZX80_NEED_LISTING, /* which shows few of the system variables */
};

/* Each block is a .o file. Finding none is no error here. */
bool zx80_recording_read(struct recording *recording, const char *name, struct bytes file,
                         enum zx80_need need, struct diag *diag);

/* Reports a program that is not sound, with the time and the BASIC line of its trouble. */
bool zx80_recording_check(const struct recorded_block *program, const char *name,
                          struct diag *diag);

#endif
