/* One run of one program: its memory, its diagnostics and the files that it has read. */
#ifndef COMMON_TOOL_TOOL_H
#define COMMON_TOOL_TOOL_H

#include "common/base/arena.h"
#include "common/base/diag.h"
#include "common/tool/overwrite.h"

#define TYPEIN_VERSION "0.1.0"

struct tool {
    struct arena arena;
    struct diag diag;
    struct strings inputs; /* for the depfile, and so that no output replaces one */
    size_t bytes_read;
    VEC(struct bytes) mapped;
    struct strings options_given; /* by name; without those that every tool has */
    bool force;                   /* --force: edited files may be replaced */
};

/* For main(): reports to standard error, and makes host faults errors instead of signals. */
void tool_start(struct tool *tool, const char *program);

/* Releases everything and returns the exit status. A test may start from a zeroed struct. */
int tool_finish(struct tool *tool);

/* Reads an input, which lasts as long as the tool. Only sound and zips may be over FILE_SIZE_LIMIT.
 */
bool tool_read(struct tool *tool, const char *path, struct bytes *contents);

/* Writes media or a report. It never replaces an input, a listing, a script, errata or a scan. */
bool tool_write(struct tool *tool, const char *path, struct bytes contents);

/* Writes a file that people go on to edit. It replaces one only if untouched, or with --force. */
bool tool_write_editable(struct tool *tool, const char *path, struct bytes contents);

/*
 * Whether those two would go ahead; if not, reports why. It lets a command fail before it has
 * written the first of several files, or before a long run, with `contents` empty.
 */
bool tool_may_write(struct tool *tool, const char *path, enum file_role role,
                    struct bytes contents);

#endif
