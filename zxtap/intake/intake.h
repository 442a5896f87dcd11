/* From a user's file, through the shared intake in common/text, to its proofread programs. */
#ifndef ZXTAP_INTAKE_INTAKE_H
#define ZXTAP_INTAKE_INTAKE_H

#include "zxtap/zxtap.h"

/*
 * Appends the programs as a TAP file has them, or bare if the options say so. Returns how many
 * there are, or 0 if there is nothing to write. `map` describes the first, and may be NULL.
 */
size_t zxtap_add_programs(struct build *build, const struct source *source,
                          const struct zxtap_options *options, struct srcmap *map, struct buf *out);

#endif
