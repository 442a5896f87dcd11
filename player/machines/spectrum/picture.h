/* The picture, drawn behind the beam: whatever is about to change it first lets it catch up. */
#ifndef PLAYER_MACHINES_SPECTRUM_PICTURE_H
#define PLAYER_MACHINES_SPECTRUM_PICTURE_H

#include <stdint.h>

struct spectrum;

#define FLASH_PHASE 16 /* frames */

/* On each side: in pixels, and in cells. */
enum {
    BORDER_ROWS = 24,
    BORDER_COLUMNS = 4,
};

struct picture_beam {
    uint16_t watched; /* the bytes from ULA_BITMAP up that matter; 0 when no picture is wanted */
    uint16_t cell;    /* of 8 pixels: the next to draw, counted through the whole picture */
    uint8_t frames;   /* for FLASH */
};

/* Sets `watched`, after a change of output or of screen mode. */
void picture_watch(struct spectrum *zx);
void picture_catch_up(struct spectrum *zx, uint32_t now);
void picture_end_frame(struct spectrum *zx);

#endif
