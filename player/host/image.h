/* Pictures in true colour, to store as PNG and to compare. */
#ifndef PLAYER_HOST_IMAGE_H
#define PLAYER_HOST_IMAGE_H

#include "player/machine/machine.h"

struct image {
    unsigned width, height;
    uint8_t *rgb;
};

struct image image_of_machine(const struct machine *machine);
void image_free(struct image *image);

void image_to_png(const struct image *image, struct buf *file);
bool image_from_png(struct image *image, struct named_bytes file, struct diag *diag);

/* Appends the screen as that file holds it: a picture for a name in .png, otherwise text. */
void screen_file(const struct machine *machine, const char *path, struct buf *file);

/* How many pixels differ. One that only one of them has counts too. */
size_t image_count_differences(const struct image *a, const struct image *b);

/* `actual` in dim grey, with the pixels that differ in red. */
struct image image_difference(const struct image *expected, const struct image *actual);

#endif
