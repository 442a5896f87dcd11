/* From a program back to a listing that rebuilds it. */
#ifndef ZX80TOK_LIST_H
#define ZX80TOK_LIST_H

#include "common/zx80/image.h"

/* With `exact`, it also carries the system variables and any bytes that LOAD ignores. */
void list_image(const struct zx80_image *image, bool exact, struct buf *out);

#endif
