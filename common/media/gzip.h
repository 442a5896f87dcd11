/* Files inside gzip, and the same data in zlib's own wrapping. */
#ifndef COMMON_MEDIA_GZIP_H
#define COMMON_MEDIA_GZIP_H

#include "common/base/diag.h"

bool gzip_has_signature(struct bytes file);

/* Appends what the file holds, which may be up to FILE_SIZE_LIMIT. */
bool gzip_unpack(struct bytes file, struct buf *out, const char *name, struct diag *diag);

/* The same for a zlib stream. False if it is damaged or over the limit. */
bool zlib_unpack(struct bytes packed, struct buf *out);

#endif
