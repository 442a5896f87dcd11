/* Finds the host file that an Atari file name stands for. */
#ifndef ACTIONC_FRONT_INCLUDE_H
#define ACTIONC_FRONT_INCLUDE_H

#include "common/text/build.h"

/*
 * Looks beside the file `from`, then in `folders`. A device such as D2: is dropped, > and \ part
 * folders as / does, and any letter case matches. NULL if there is no such file.
 */
const char *include_find(struct build *build, const char *name, const char *from,
                         struct arguments folders);

#endif
