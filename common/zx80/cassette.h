/*
 * The ZX80's tape signal. After five seconds of silence come the bytes of a .o
 * file, each from its top bit. A bit is a burst of pulses and then a gap: 4 pulses for a 0, and 9
 * for a 1. The ZX81's timing is within 0.5% of this, and its file has a name before it.
 */
#ifndef COMMON_ZX80_CASSETTE_H
#define COMMON_ZX80_CASSETTE_H

#include "common/base/memory.h"

#define ZX80_PULSES_FOR_0 4
#define ZX80_PULSES_FOR_1 9

/* In T-states. */
#define ZX80_HALF_PULSE 486U
#define ZX80_BIT_GAP 4370U

/* The most bytes worth recording: a WAV file that can be read back, of twice what 16K holds. */
#define ZX80_CASSETTE_LIMIT 0x8000

/* How long SAVE takes over these bytes, in T-states. */
uint64_t zx80_cassette_duration(struct bytes bytes);

/* Appends a WAV file that LOAD accepts. Each byte takes about a kilobyte of it. */
void zx80_cassette_write(struct bytes bytes, struct buf *file);

#endif
