/* The ZX80's tape signal: silence, then each byte's bits from the top, as bursts of pulses. */
#ifndef COMMON_ZX80_CASSETTE_H
#define COMMON_ZX80_CASSETTE_H

#include "common/base/diag.h"

/* The most bytes worth recording: twice what RAM holds, and a WAV file that can be read back. */
#define ZX80_CASSETTE_LIMIT 0x8000

/* How long SAVE takes over these bytes, in T-states. */
uint64_t zx80_cassette_duration(struct bytes bytes);

/* Appends a WAV file that LOAD accepts. Each byte takes about a kilobyte of it. */
void zx80_cassette_write(struct bytes bytes, struct buf *file);

/* Appends the .o file that `file` is or, if it is a WAV file, the longest that it records. */
bool zx80_cassette_unwrap(const char *name, struct bytes file, struct buf *bytes,
                          struct diag *diag);

#endif
