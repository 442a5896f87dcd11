/* Where the players and missiles are in a stretch of a scan line. */
#ifndef PLAYER_MACHINES_ATARI_OBJECTS_H
#define PLAYER_MACHINES_ATARI_OBJECTS_H

#include "player/machines/atari/gtia.h"

/* A stuck shifter, before a new image and after it, can fill the whole line. */
#define IMAGE_LIMIT (OBJECT_COUNT * (LINE_CLOCKS / PATCH_CLOCKS + 3))

/* Colour clocks from `from` and before `to`. */
struct stretch {
    unsigned from, to;
};

struct images {
    unsigned count;
    struct object_image {
        struct patch patch;
        unsigned object;
    } items[IMAGE_LIMIT];
};

/* Runs the shifters through the stretch, and gives what they show outside the blanking. */
void objects_find(struct gtia *gtia, struct stretch stretch, struct images *images);

#endif
