/* One run of one program: its memory, its diagnostics and the files that it has read. */
#ifndef COMMON_HOST_TOOL_H
#define COMMON_HOST_TOOL_H

#include "common/base/diag.h"
#include "common/base/memory.h"
#include "common/base/util.h"
#include "common/host/diag_printer.h"
#include "common/text/build.h"

#define TYPEIN_VERSION "0.1.0"

enum file_role {
    FILE_GENERATED, /* media or a report, which the next build replaces */
    FILE_EDITABLE,  /* a start for someone to work on */
};

struct tool {
    struct arena arena;
    struct diag diag;
    struct diag_printer printer;
    struct file_reader reader; /* for a builder: it reads as tool_read() does */
    struct strings inputs;     /* for the depfile, and so that no output replaces one */
    size_t bytes_read;
    VEC(struct bytes) mapped;
    struct strings options_given; /* by name; without those that every tool has */
    bool force;                   /* --force: edited files may be replaced */
};

/* Sets up a tool that prints nowhere. It must then stay at its address. */
void tool_init(struct tool *tool, const char *program);

/* For main(): reports to standard error, and makes host faults errors instead of signals. */
void tool_start(struct tool *tool, const char *program);

/* Releases everything and returns the exit status. A test may start from a zeroed struct. */
int tool_finish(struct tool *tool);

/* Reads an input, which lasts as long as the tool. Only sound and zips may be over FILE_SIZE_LIMIT.
 */
bool tool_read(struct tool *tool, const char *path, struct bytes *contents);

/* Reads and decodes a text file. NULL after an error. */
const struct source *tool_read_text(struct tool *tool, const char *path);

/* Lends the tool to library code that reads files and reports. */
struct build tool_as_build(struct tool *tool);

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

/* What replacing the file would lose, as in "a listing"; or NULL. `contents` may be empty, as
 * above. */
const char *overwrite_would_lose(const char *path, enum file_role role, struct bytes contents);

#endif
