/*
 * Loads a bare program as DOS would, but from outside the machine, so that it can go anywhere. It
 * takes over from the OS's boot once our DOS is there to be D:, or at once if the program needs
 * the DOS's memory.
 */
#ifndef PLAYER_MACHINES_ATARI_LOADER_H
#define PLAYER_MACHINES_ATARI_LOADER_H

#include "common/disk/image.h"
#include "player/machine/machine.h"

struct atari;

struct loader {
    uint32_t first, next, end; /* the segments, in the machine; all 0 without a bare program */
    uint32_t broken_at;        /* the offset of bytes that are no segment, after them; or 0 */
    uint16_t start;            /* for a program that sets neither RUNAD nor INITAD; else 0 */
    uint16_t takeover;         /* the routine of the boot disk's at which it takes over */
    bool booted, has_run_code;
};

/* Makes the boot disk, and appends the segments. Free `disk` whatever the result. */
bool loader_prepare(struct loader *loader, const struct machine_setup *setup, struct disk *disk,
                    struct buf *segments, struct diag *diag);

/* For each cold start. */
void loader_power_on(struct atari *atari);

/* The CPU has stopped; false if it is at none of the loader's addresses. */
bool loader_arrive(struct atari *atari);

#endif
