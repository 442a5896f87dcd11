/*
 * Types one character so that the program reads it exactly once, however and whenever it reads.
 *
 * Nothing is pressed until the program asks for a key. INPUT is then handed the code in LAST_K,
 * while INKEY$ finds the key down for one whole turn of its loop, and then up.
 */
#include "player/machines/spectrum/monitor/monitor.h"

/* All in frames. */
enum {
    REST = 6, /* the firmware takes a key that is back sooner for the same press */
    SHORTEST_PRESS = 3,
    LONGEST_PRESS = 20, /* less than any firmware's delay before a key repeats */
    LONGEST_UNWATCHED = 10,
};

void spectrum_typist_start(struct spectrum *zx, uint8_t code)
{
    zx->typist.pending = true;
    zx->typist.code = code;
    zx->typist.site_count = 0;
}

bool spectrum_typist_is_busy(const struct spectrum *zx)
{
    return zx->typist.pending || zx->board.typed_keys != 0;
}

static void hand_over(struct spectrum *zx)
{
    bool capitals = zx->board.memory[SYS_FLAGS2] & FLAGS2_CAPS_LOCK;
    zx->board.memory[SYS_LAST_K] = capitals ? to_upper(zx->typist.code) : zx->typist.code;
    zx->board.memory[SYS_FLAGS] |= FLAGS_NEW_KEY;
    zx->typist.pending = false;
}

static void set_keys(struct spectrum *zx, uint64_t keys)
{
    struct spectrum_typist *typist = &zx->typist;
    zx->board.typed_keys = keys;
    typist->frames = typist->quiet_frames = typist->site_count = 0;
}

static void press_when_rested(struct spectrum *zx)
{
    struct spectrum_typist *typist = &zx->typist;
    if (!typist->pending || typist->frames < REST)
        return;
    typist->pending = false;
    set_keys(zx, spectrum_keys_for(typist->code));
    if (zx->board.typed_keys == 0)
        hand_over(zx);
}

/* The interrupt has seen the key too, and would give it to the next wait as a new one. */
static void release(struct spectrum *zx)
{
    set_keys(zx, 0);
    if (!(zx->typist.flag_is_read && zx->watch.in_usr))
        zx->board.memory[SYS_FLAGS] &= ~FLAGS_NEW_KEY;
}

void spectrum_typist_serve(struct spectrum *zx)
{
    zx->typist.flag_is_read = false;
    if (zx->board.typed_keys != 0)
        release(zx);
    if (zx->typist.pending && !(zx->board.memory[SYS_FLAGS] & FLAGS_NEW_KEY))
        hand_over(zx);
}

void spectrum_typist_wait(struct spectrum *zx)
{
    if (zx->board.typed_keys != 0)
        release(zx);
    press_when_rested(zx);
}

static bool has_looked(const struct spectrum_typist *typist, uint32_t site)
{
    for (unsigned i = 0; i < typist->site_count; i++) {
        if (typist->sites[i] == site)
            return true;
    }
    return typist->site_count == TYPIST_SITES;
}

/*
 * A key is down for one whole turn of the program's loop. It goes down only when a place looks
 * for the second time, so that a wait for the last key to come up does not swallow it.
 */
void spectrum_typist_poll(struct spectrum *zx, uint32_t site)
{
    struct spectrum_typist *typist = &zx->typist;
    if (!spectrum_typist_is_busy(zx))
        return;
    typist->quiet_frames = 0;
    if (has_looked(typist, site))
        spectrum_typist_wait(zx);
    if (!has_looked(typist, site))
        typist->sites[typist->site_count++] = site;
}

void spectrum_typist_poll_slowly(struct spectrum *zx)
{
    if (zx->board.typed_keys != 0 && zx->typist.frames >= SHORTEST_PRESS)
        set_keys(zx, 0);
    press_when_rested(zx);
}

void spectrum_typist_end_frame(struct spectrum *zx)
{
    struct spectrum_typist *typist = &zx->typist;
    typist->frames = MIN(typist->frames + 1, LONGEST_PRESS);
    if (zx->board.typed_keys != 0 &&
        (typist->frames == LONGEST_PRESS || ++typist->quiet_frames == LONGEST_UNWATCHED))
        release(zx);
}
