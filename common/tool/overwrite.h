/*
 * Decides whether a file that is there already may be replaced.
 *
 * People edit some of what the tools write: errata, listings and scripts. Such a file is replaced
 * only while it still holds what was written. To know that, each file is marked with the checksum
 * of its contents, in an extended attribute, so that its bytes stay free of bookkeeping. A copy
 * that has lost the mark counts as edited, which is the safe mistake.
 */
#ifndef COMMON_TOOL_OVERWRITE_H
#define COMMON_TOOL_OVERWRITE_H

#include "common/base/util.h"

enum file_role {
    FILE_GENERATED, /* media or a report, which the next build replaces */
    FILE_EDITABLE,  /* a start for someone to work on */
};

/*
 * What would be lost if `contents` replaced the file, as in "a listing"; NULL if nothing would.
 * `contents` is empty when they are not known yet.
 */
const char *overwrite_would_lose(const char *path, enum file_role role, struct bytes contents);

/* Marks a file that has just been written with `contents`. */
void overwrite_mark(const char *path, enum file_role role, struct bytes contents);

#endif
