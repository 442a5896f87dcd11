/* Files inside gzip. */
#ifndef COMMON_MEDIA_GZIP_H
#define COMMON_MEDIA_GZIP_H

#include "common/base/diag.h"

bool gzip_has_signature(struct bytes file);

/* Appends what the file holds, which may be up to FILE_SIZE_LIMIT. */
bool gzip_unpack(struct bytes file, struct buf *out, const char *name, struct diag *diag);

#endif
