/*
 * Files in memory. files.c is linked in place of common/host/file.c, which is faster, and keeps a
 * name in a made-up input away from the host's files.
 */
#ifndef TESTS_FUZZ_SUPPORT_FILES_H
#define TESTS_FUZZ_SUPPORT_FILES_H

#include "common/base/util.h"

void files_put(const char *path, struct bytes contents);

/* Valid until files_clear(). A file that is not there has no data. */
struct bytes files_get(const char *path);
void files_clear(void);

#endif
