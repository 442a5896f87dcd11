/*
 * Presses keys when the machine is looking. The firmware looks only while it shows a picture, and
 * ignores a key that comes too soon, so scripts and people alike reach it through this queue.
 */
#ifndef PLAYER_MACHINES_ZX80_CORE_TYPIST_H
#define PLAYER_MACHINES_ZX80_CORE_TYPIST_H

#include "common/base/util.h"

#define TYPIST_QUEUE_SIZE 16

/* All zeros is idle. */
struct zx80_typist {
    uint64_t queue[TYPIST_QUEUE_SIZE]; /* sets of keys; 0 after the last */
    unsigned quiet;                    /* frames in which the firmware has seen no key */
    unsigned seen;                     /* frames since machine code first saw the first set */
    bool was_polled;                   /* by machine code, in this frame */
};

/* False if there are no keys, or no room for them. */
bool zx80_typist_add(struct zx80_typist *typist, uint64_t keys);

/* Adds each key that has just gone down, with SHIFT if that is held. */
void zx80_typist_notice(struct zx80_typist *typist, uint64_t before, uint64_t now);

static inline bool zx80_typist_is_busy(const struct zx80_typist *typist)
{
    return typist->queue[0] != 0;
}

/* The keys that are held while the firmware waits for one, or while machine code polls. */
uint64_t zx80_typist_keys_for_firmware(const struct zx80_typist *typist);
uint64_t zx80_typist_keys_for_program(struct zx80_typist *typist);

/* The firmware has stopped waiting. */
void zx80_typist_release(struct zx80_typist *typist);
void zx80_typist_end_frame(struct zx80_typist *typist, bool firmware_is_waiting);

#endif
