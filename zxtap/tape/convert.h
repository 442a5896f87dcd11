/* One tape as a TAP file, a TZX file or sound. */
#ifndef ZXTAP_TAPE_CONVERT_H
#define ZXTAP_TAPE_CONVERT_H

#include "common/media/tape.h"

/* Appends `file` in the format that the ending of `path` names: .tzx, .wav, or else TAP. */
bool tape_convert(struct bytes file, const char *name, const char *path, struct buf *out,
                  struct diag *diag);

#endif
