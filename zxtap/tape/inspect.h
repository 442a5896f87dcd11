/* Looking at a tape: its blocks, and the programs on it. */
#ifndef ZXTAP_TAPE_INSPECT_H
#define ZXTAP_TAPE_INSPECT_H

#include "common/media/tape.h"
#include "common/tool/tool.h"

#define W_DAMAGED_TAPE "damaged-tape"

/* Whether the file could be a tape at all; if not, says what it seems to be. */
bool tape_is_plausible(struct bytes file, const char *name, struct diag *diag);

/* A row for each block, or one JSON object. Each fault is reported as an error too. */
void tape_info(struct tool *tool, const char *name, struct bytes file, bool json, struct buf *out);

/* Every program, as one listing. Damage to a program is an error; elsewhere, a warning. */
void tape_list(struct tool *tool, const char *name, struct bytes file, int machine,
               struct buf *out);

#endif
