/*
 * Presses keys when the machine is looking. The firmware looks only while it shows a picture, and
 * ignores a key that comes too soon, so scripts and people alike reach it through this queue.
 */
#include <string.h>

#include "player/machines/zx80/monitor/monitor.h"

/* The firmware ignores a key that comes sooner after the last. */
#define QUIET_FRAMES 7

/* Machine code gives no sign that it has taken a key, so it sees one down, then up, this long. */
#define POLLED_FRAMES 8

bool zx80_typist_add(struct zx80_typist *typist, uint64_t keys)
{
    for (size_t i = 0; i < TYPIST_QUEUE_SIZE; i++) {
        if (typist->queue[i] == 0) {
            typist->queue[i] = keys;
            return keys != 0;
        }
    }
    return false;
}

void zx80_typist_notice(struct zx80_typist *typist, uint64_t before, uint64_t now)
{
    for (unsigned key = ZX80_KEY_SHIFT + 1; now != before && key < ZX80_KEY_COUNT; key++) {
        if ((now & ~before & ZX80_KEY_BIT(key)) != 0)
            zx80_typist_add(typist, ZX80_KEY_BIT(key) | (now & ZX80_KEY_BIT(ZX80_KEY_SHIFT)));
    }
}

uint64_t zx80_typist_keys_for_firmware(const struct zx80_typist *typist)
{
    return typist->quiet >= QUIET_FRAMES ? typist->queue[0] : 0;
}

uint64_t zx80_typist_keys_for_program(const struct zx80_typist *typist)
{
    return typist->seen < POLLED_FRAMES ? typist->queue[0] : 0;
}

uint64_t zx80_keys_down(const struct zx80 *m)
{
    if (m->board.in_program)
        return m->host_keys | zx80_typist_keys_for_program(&m->typist);
    if (!m->watch.is_waiting)
        return m->host_keys;
    /* The editor gets the host's keys through the typist too. */
    return zx80_typist_keys_for_firmware(&m->typist) |
           (m->watch.is_interpreting ? m->host_keys : 0);
}

static void move_on(struct zx80_typist *typist)
{
    memmove(typist->queue, typist->queue + 1, sizeof typist->queue - sizeof typist->queue[0]);
    typist->queue[TYPIST_QUEUE_SIZE - 1] = 0;
    typist->seen = 0;
}

void zx80_typist_release(struct zx80_typist *typist)
{
    if (typist->quiet >= QUIET_FRAMES)
        move_on(typist);
    typist->quiet = 0;
}

void zx80_typist_end_frame(struct zx80_typist *typist, bool was_polled, bool firmware_is_waiting)
{
    typist->quiet = firmware_is_waiting ? MIN(typist->quiet + 1, QUIET_FRAMES) : 0;
    if (typist->seen > 0 || (was_polled && zx80_typist_is_busy(typist))) {
        /* What machine code has seen is not for the firmware as well. */
        if (++typist->seen == 2 * POLLED_FRAMES || firmware_is_waiting)
            move_on(typist);
    }
}
