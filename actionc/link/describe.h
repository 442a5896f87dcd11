/* What is written about a linked program, besides its bytes. */
#ifndef ACTIONC_LINK_DESCRIBE_H
#define ACTIONC_LINK_DESCRIBE_H

#include "actionc/link/linker.h"
#include "common/media/srcmap.h"

void describe_map(const struct linker *linker, struct srcmap *map);
void describe_stats(const struct linker *linker, struct buf *json);

/* listing.c: each row of the source, and under it the code that it became. */
void describe_listing(const struct linker *linker, struct buf *out);

#endif
