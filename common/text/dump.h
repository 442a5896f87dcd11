/* Machine code as magazines printed it: rows of hex or decimal bytes, with addresses and checksums.
 */
#ifndef COMMON_TEXT_DUMP_H
#define COMMON_TEXT_DUMP_H

#include "common/text/build.h"

/*
 * If `contents` is the text of such a dump, replaces it with the bytes that it stands for; any
 * other file stays as it is. `address` is where they will load, or -1. Returns false after an
 * error.
 */
bool dump_decode(struct build *build, const char *path, long address, struct bytes *contents);

#endif
