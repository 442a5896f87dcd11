/* Keeps a report from replacing a user's work, as `--junit *.play` would with the first script. */
#ifndef PLAYER_HOST_GUARD_H
#define PLAYER_HOST_GUARD_H

#include "common/base/diag.h"

/* False, with an error, if an output is named as another format, or is media that exists. */
bool guard_output(struct diag *diag, const char *option, const char *path);

#endif
