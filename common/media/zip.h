/* Reading zip archives with zlib's minizip, which is loaded when the first one is opened. */
#ifndef COMMON_MEDIA_ZIP_H
#define COMMON_MEDIA_ZIP_H

#include <string.h>

#include "common/base/diag.h"

struct zip_member {
    const char *name; /* in UTF-8 */
    uint64_t entry;   /* where it is in the directory */
};

struct zip {
    const char *name;
    struct bytes file;
    struct zip_member *members;
    size_t count;
};

static inline bool zip_has_signature(struct bytes file)
{
    return file.len >= 4 &&
           (memcmp(file.data, "PK\3\4", 4) == 0 || memcmp(file.data, "PK\5\6", 4) == 0);
}

/* Reads the directory into the arena. */
bool zip_open(struct zip *zip, const char *name, struct bytes file, struct arena *arena,
              struct diag *diag);

/* Appends a member, which may be up to FILE_SIZE_LIMIT. */
bool zip_unpack(const struct zip *zip, const struct zip_member *member, struct buf *out,
                struct diag *diag);

#endif
