/* From a user's file, through the shared intake, to its programs. */
#ifndef ZXTAP_INTAKE_LOAD_H
#define ZXTAP_INTAKE_LOAD_H

#include "common/text/intake.h"
#include "zxtap/listing/program.h"

/* Appends the programs. False if there is nothing to write. `map` may be NULL. */
bool listing_load(struct build *build, const struct source *source,
                  const struct zxtap_options *options, struct programs *programs,
                  struct srcmap *map);

#endif
