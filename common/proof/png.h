/* Writes a PNG with zlib alone, so that the builders need no libpng. */
#ifndef COMMON_PROOF_PNG_H
#define COMMON_PROOF_PNG_H

#include "common/base/memory.h"

/* Rows are asked for in turn, so a tall picture is never in memory whole. */
struct picture_source {
    size_t width, height;
    struct bytes palette; /* red, green and blue for each colour */
    void (*draw_row)(void *context, size_t y, uint8_t *pixels);
    void *context;
};

/* False if zlib has no memory. */
bool picture_to_png(const struct picture_source *picture, struct buf *out);

#endif
