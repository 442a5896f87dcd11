/*
 * The ZX80's tape signal, written and read. After five seconds of silence come the bytes of a .o
 * file, each from its top bit. A bit is a burst of pulses and then a gap: 4 pulses for a 0, and 9
 * for a 1.
 */
#ifndef COMMON_ZX80_CASSETTE_H
#define COMMON_ZX80_CASSETTE_H

#include "common/sound/recording.h"

#define ZX80_PULSES_FOR_0 4
#define ZX80_PULSES_FOR_1 9

/* In T-states. */
#define ZX80_HALF_PULSE 486U
#define ZX80_BIT_GAP 4370U

/* The most bytes worth recording: twice what RAM holds, and a WAV file that can be read back. */
#define ZX80_CASSETTE_LIMIT 0x8000

/* How long SAVE takes over these bytes, in T-states. */
uint64_t zx80_cassette_duration(struct bytes bytes);

/* Appends a WAV file that LOAD accepts. Each byte takes about a kilobyte of it. */
void zx80_cassette_write(struct bytes bytes, struct buf *file);

/* How much of a program must be beyond doubt. */
enum zx80_need {
    ZX80_NEED_FILE,
    ZX80_NEED_LISTING, /* which shows few of the system variables */
};

/* Each block is a .o file. Finding none is no error here. */
bool zx80_recording_read(struct recording *recording, struct sound_source source,
                         enum zx80_need need, struct diag *diag);

/* Reports a program that was not read for sure, with the time and the BASIC line of its trouble. */
bool zx80_recording_check(const struct recorded_block *program, const char *name,
                          struct diag *diag);

#endif
