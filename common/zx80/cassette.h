/* The ZX80's tape signal: silence, then each byte's bits from the top, as bursts of pulses. */
#ifndef COMMON_ZX80_CASSETTE_H
#define COMMON_ZX80_CASSETTE_H

#include "common/base/diag.h"

#define ZX80_CLOCK_HZ 3250000U

/* The times, in T-states, at which a signal goes high, low, high and so on. */
struct zx80_signal {
    uint64_t *items;
    size_t count, capacity;
};

/* How long SAVE takes over these bytes, in T-states. */
uint64_t zx80_cassette_duration(struct bytes bytes);

/* Appends a WAV file that LOAD accepts. */
void zx80_cassette_write(struct bytes bytes, struct buf *file);

bool zx80_cassette_is_wav(struct bytes file);

/* Reads a WAV file as the EAR socket hears it. Release the signal with VEC_FREE. */
bool zx80_cassette_hear(const char *name, struct bytes file, struct zx80_signal *signal,
                        struct diag *diag);

/* Appends the longest unbroken run of bytes in the signal. */
void zx80_cassette_decode(const struct zx80_signal *signal, struct buf *bytes);

/* Appends the .o file that `file` is or, if it is a WAV file, records. */
bool zx80_cassette_unwrap(const char *name, struct bytes file, struct buf *bytes,
                          struct diag *diag);

#endif
