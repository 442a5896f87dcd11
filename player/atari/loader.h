/* Loads a bare program as DOS would, but from outside the machine, so that it can go anywhere. */
#ifndef PLAYER_ATARI_LOADER_H
#define PLAYER_ATARI_LOADER_H

#include "common/disk/image.h"
#include "common/media/xex.h"

struct atari;

struct loader {
    uint32_t next, end; /* the segments still to load, in the machine; both 0 without any */
    uint16_t start;     /* for a program that sets neither RUNAD nor INITAD; else 0 */
    bool booted;
};

/* Appends the segments as the loader keeps them. Returns its `start`. */
uint16_t loader_pack(const struct xex *xex, struct buf *segments);

/* The disk that hands the OS's boot over to the loader. */
void loader_make_disk(struct disk *disk);

void loader_power_on(struct atari *atari);

/* The CPU has come to a watched address; false if it is none of the loader's. */
bool loader_arrive(struct atari *atari);

#endif
