/* Reading zip archives: stored and deflated members, without ZIP64 or passwords. */
#ifndef COMMON_MEDIA_ZIP_H
#define COMMON_MEDIA_ZIP_H

#include "common/base/diag.h"

struct zip_member {
    const char *name;
    uint16_t flags, method;
    uint32_t crc, packed_size, size, offset;
};

struct zip {
    const char *name;
    struct bytes file;
    struct zip_member *members;
    size_t count;
};

bool zip_has_signature(struct bytes file);

/* Reads the directory into the arena. */
bool zip_open(struct zip *zip, const char *name, struct bytes file, struct arena *arena,
              struct diag *diag);

/* Appends a member, which may be up to FILE_SIZE_LIMIT. */
bool zip_unpack(const struct zip *zip, const struct zip_member *member, struct buf *out,
                struct diag *diag);

#endif
