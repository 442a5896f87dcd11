/* One run of one program: its memory, its diagnostics and the files that it has read. */
#ifndef COMMON_TOOL_TOOL_H
#define COMMON_TOOL_TOOL_H

#include "common/base/arena.h"
#include "common/base/diag.h"

#define TYPEIN_VERSION "0.1.0"

struct tool {
    struct arena arena;
    struct diag diag;
    struct strings inputs; /* for the depfile, and so that no output replaces one */
    size_t bytes_read;
};

/* For main(): reports to standard error, and makes host faults errors instead of signals. */
void tool_start(struct tool *tool, const char *program);

/* Releases everything and returns the exit status. A test may start from a zeroed struct. */
int tool_finish(struct tool *tool);

/* Reads an input into the arena. */
bool tool_read(struct tool *tool, const char *path, struct bytes *contents);

/* Writes a file whole, unless it is one of the inputs. */
bool tool_write(struct tool *tool, const char *path, struct bytes contents);

#endif
