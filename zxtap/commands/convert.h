/* One tape as a TAP file, a TZX file or sound. */
#ifndef ZXTAP_COMMANDS_CONVERT_H
#define ZXTAP_COMMANDS_CONVERT_H

#include "common/media/tape.h"

/* Turns a TAP or TZX into the format that the ending of `path` names: .tzx, .wav, or else TAP. */
bool tape_convert(struct buf *file, const char *name, const char *path, struct diag *diag);

#endif
