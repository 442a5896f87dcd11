/* Which machine a file is for; or, if none, what it is instead. */
#ifndef PLAYER_HOST_IDENTIFY_H
#define PLAYER_HOST_IDENTIFY_H

#include "player/machine/machine.h"

#define SCRIPT_ENDING ".play"

bool is_script_name(const char *path);

/* `wanted` is the user's choice of machine, or NULL. Sets the model. NULL after an error. */
const struct family *identify_family(const char *wanted, struct machine_setup *setup,
                                     struct diag *diag);

#endif
