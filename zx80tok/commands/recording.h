/* Takes one program from a recording of a cassette. */
#ifndef ZX80TOK_COMMANDS_RECORDING_H
#define ZX80TOK_COMMANDS_RECORDING_H

#include "common/host/tool.h"
#include "common/zx80/cassette.h"

/* Appends its .o file. With several programs that differ, --pick must choose. */
bool recording_take_program(struct tool *tool, const char *name, struct bytes sound,
                            const struct arguments *picks, enum zx80_need need, struct buf *file);

#endif
