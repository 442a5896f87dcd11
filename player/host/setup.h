/* Gathering from the host's files what a machine is powered on with. */
#ifndef PLAYER_HOST_SETUP_H
#define PLAYER_HOST_SETUP_H

#include "player/host/settings.h"

#define W_SKIPPED_FILE "skipped-file"

/* Fills the setup, in the tool's arena, and returns whom it is for. NULL after an error. */
const struct family *setup_read(struct machine_setup *setup, struct tool *tool,
                                const struct settings *settings, const char *media_path);

#endif
