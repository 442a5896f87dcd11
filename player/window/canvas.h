/* A machine's picture, scaled to a window's pixels, with text over it. */
#ifndef PLAYER_WINDOW_CANVAS_H
#define PLAYER_WINDOW_CANVAS_H

#include "player/live/page.h"
#include "player/machine/machine.h"

/* 0xRRGGBB pixels. All zeros is an empty canvas. */
struct canvas {
    unsigned width, height;
    uint32_t *pixels;
    struct picture *drawn; /* what the pixels show, so that only changes are drawn */
    bool stale;            /* all must be drawn again */
};

/* Rows from `top` up to `bottom`. */
struct band {
    unsigned top, bottom;
};

void canvas_resize(struct canvas *canvas, unsigned width, unsigned height);

/*
 * As large as fits, centred. Only the pixels that straddle two of the picture's are blended, so it
 * is sharp and even at any size. `aspect` is a pixel's width over its height. Returns what changed.
 */
struct band canvas_draw(struct canvas *canvas, const struct picture *picture, double aspect);

#define CANVAS_NOTICE_COLUMNS 62

/* A page on a dark ground: over everything, or along the bottom. Only in the rows just drawn. */
void canvas_write(struct canvas *canvas, const struct page *page, bool fills, struct band band);
void canvas_free(struct canvas *canvas);

#endif
