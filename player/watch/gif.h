/* Frames into an animated GIF, in memory. */
#ifndef PLAYER_WATCH_GIF_H
#define PLAYER_WATCH_GIF_H

#include "player/machine/machine.h"

struct gif;

/* The file is appended to `file`, which must outlive the gif. */
struct gif *gif_start(struct buf *file);

/* The picture lasts for this many microseconds. The first one fixes the size. */
void gif_add(struct gif *gif, const struct picture *picture, uint32_t duration);

/* Shows this picture however soon it comes after the one before. */
void gif_add_last(struct gif *gif, const struct picture *picture);

/* Frees the gif. False if the file could not be made. */
bool gif_finish(struct gif *gif);

#endif
