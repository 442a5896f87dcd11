/* Bytes in memory as a file that can be read and sought, for libraries that want one. */
#ifndef COMMON_BASE_CURSOR_H
#define COMMON_BASE_CURSOR_H

#include <stdio.h>
#include <string.h>

#include "common/base/util.h"

struct cursor {
    struct bytes file;
    int64_t at; /* may be past the end */
};

/* `whence` is as for fseek(). Returns the new place, or -1. */
static inline int64_t cursor_seek(struct cursor *cursor, int64_t offset, int whence)
{
    int64_t from = whence == SEEK_SET   ? 0
                   : whence == SEEK_CUR ? cursor->at
                                        : (int64_t)cursor->file.len;
    if (offset < -from || offset > INT64_MAX - from)
        return -1;
    return cursor->at = from + offset;
}

static inline int64_t cursor_read(struct cursor *cursor, void *out, int64_t count)
{
    count = MIN(count, (int64_t)cursor->file.len - cursor->at);
    if (count <= 0)
        return 0;
    memcpy(out, cursor->file.data + cursor->at, (size_t)count);
    cursor->at += count;
    return count;
}

#endif
