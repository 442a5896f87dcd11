/* Naming a file that was given to the wrong tool. */
#ifndef COMMON_MEDIA_KIND_H
#define COMMON_MEDIA_KIND_H

#include "common/base/util.h"

/* What the first bytes show it to be, such as "a PDF document"; or NULL. */
const char *kind_by_signature(struct bytes file);

/* What the name's ending says, for the formats that have no signature; or NULL. */
const char *kind_by_ending(const char *name);

#endif
