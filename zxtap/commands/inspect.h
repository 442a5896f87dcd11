/* Looking at a tape: its blocks, and the programs on it. */
#ifndef ZXTAP_COMMANDS_INSPECT_H
#define ZXTAP_COMMANDS_INSPECT_H

#include "common/host/tool.h"
#include "common/media/tape.h"

/* Whether the file could be a TAP or TZX at all; if not, says what it seems to be. */
bool tape_is_plausible(struct bytes file, const char *name, struct diag *diag);

/*
 * Reads a TAP, a TZX or a recording, with the blocks that can be heard in it. Unless `pick` is 0,
 * only that program and the files after it are kept. Free the tape whatever the result.
 */
bool tape_open(struct tape *tape, const char *name, struct bytes file, size_t pick,
               struct diag *diag);

/* Notes what each number for --pick stands for. */
void tape_note_programs(const struct tape *tape, struct diag *diag);

/* A row for each block, or one JSON object. Each fault is reported as an error too. */
void tape_info(struct tool *tool, const char *name, const struct tape *tape, bool json,
               struct buf *out);

/* Every program, as one listing. Damage to a program is an error; elsewhere, a warning. */
void tape_list(struct tool *tool, const char *name, const struct tape *tape, int machine,
               struct buf *out);

#endif
