/* Naming a file that was given to the wrong tool. */
#ifndef COMMON_MEDIA_KIND_H
#define COMMON_MEDIA_KIND_H

#include "common/base/util.h"

/* What the first bytes show it to be, such as "a PDF document"; or NULL. */
const char *kind_by_signature(struct bytes file);

/* What the name's ending says, for the formats that have no signature; or NULL. */
const char *kind_by_ending(const char *name);

/* The same for what people write: listings, scripts and errata. */
const char *kind_by_source_ending(const char *name);

/* The same for every format that a user might ask a tool to write. */
const char *kind_by_any_ending(const char *name);

/* A picture or a document, as scanners make them. */
bool kind_is_picture(struct bytes file);

/* A sound file, in one of the formats that recordings are kept in. */
bool kind_is_sound(struct bytes file);

#endif
