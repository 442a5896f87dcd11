/* The inside of a reel, shared by the code that makes one and the code that plays it. */
#ifndef COMMON_MEDIA_TAPE_REEL_H
#define COMMON_MEDIA_TAPE_REEL_H

#include "common/media/tape.h"

/* Far more than the hours of signal that a cassette holds. */
#define REEL_SIZE_LIMIT (64U << 20)

/* The ROM's pulses, in T-states. */
enum {
    ROM_PILOT = 2168,
    ROM_SYNC1 = 667,
    ROM_SYNC2 = 735,
    ROM_ZERO = 855,
    ROM_ONE = 1710,
};

enum reel_kind {
    REEL_BITS,   /* a pilot tone, sync pulses, then two pulses a bit; any may be absent */
    REEL_PULSES, /* a list of 32-bit pulses */
    REEL_STOP,
};

/* A listed pulse is its T-states, and in the top two bits how its level comes about. */
enum reel_edge {
    REEL_TOGGLE,
    REEL_SAME,
    REEL_LOW,
    REEL_HIGH,
};

#define REEL_EDGE_SHIFT 30
#define REEL_LONGEST_PULSE ((1U << REEL_EDGE_SHIFT) - 1)

/* Every kind ends with its pause. */
struct reel_part {
    uint32_t kind;
    uint32_t offset, count; /* of its bits or pulses in the reel */
    uint32_t pilot_count, sync_count, pause_ms;
    uint16_t pilot, sync[2], bit[2], unused;
};

/* The pulses before the pause. */
static inline uint32_t reel_part_steps(const struct reel_part *part)
{
    if (part->kind == REEL_BITS)
        return part->pilot_count + part->sync_count + 2 * part->count;
    return part->kind == REEL_PULSES ? part->count : 1;
}

/* A reel starts with this. */
struct reel_index {
    uint32_t offset, count; /* of the parts */
};

/* Appends the pulses of a TZX block that lists or records them. False if it is malformed. */
bool tzx_pulses(const struct tape_block *block, struct buf *reel, uint32_t *pause_ms);

/* A turbo block's part, but for where its bits are. */
struct reel_part reel_turbo_part(const struct tape_block *block);

#endif
