/* The ZX80's tape signal: silence, then each byte's bits from the top, as bursts of pulses. */
#ifndef COMMON_ZX80_CASSETTE_H
#define COMMON_ZX80_CASSETTE_H

#include "common/base/memory.h"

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

#endif
