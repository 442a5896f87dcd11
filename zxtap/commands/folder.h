/* A tape as a folder of files, with a manifest that says how they go together again. */
#ifndef ZXTAP_COMMANDS_FOLDER_H
#define ZXTAP_COMMANDS_FOLDER_H

#include "common/host/tool.h"

#define MANIFEST_NAME "tape.txt"

/* Any file that starts with a whole block comes back exactly, however damaged. */
void folder_extract(struct tool *tool, const char *name, struct bytes file, const char *folder);

/* Appends the TAP or TZX file that the folder's manifest describes. */
bool folder_build(struct tool *tool, const char *folder, struct buf *out);

#endif
