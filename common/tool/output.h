/* What a builder leaves behind: the media, its source map and its depfile. */
#ifndef COMMON_TOOL_OUTPUT_H
#define COMMON_TOOL_OUTPUT_H

#include "common/media/srcmap.h"
#include "common/tool/options.h"

struct output_options {
    const char *path; /* -o */
    bool check;       /* --check: write nothing */
    bool map;         /* -g */
    const char *depfile, *dep_target;
    bool dep_phony;
};

/* Rows for an option table. */
/* clang-format off */
#define DEPFILE_OPTIONS(o) \
    { "-MF", .text = &(o).depfile }, \
    { "-MT", .text = &(o).dep_target }, \
    { "-MP", .flag = &(o).dep_phony }
#define OUTPUT_OPTIONS(o) \
    { "-o", .text = &(o).path }, \
    { "--check", .flag = &(o).check }, \
    { "-g", .flag = &(o).map }, \
    DEPFILE_OPTIONS(o)
/* clang-format on */

/* Without -o, the output is named after the input; standard input goes to standard output. */
void output_default(struct tool *tool, struct output_options *options, const char *input,
                    const char *ending);

/* Writes nothing after an error, or with --check. `map` may be NULL. */
bool output_write(struct tool *tool, const struct output_options *options, struct bytes media,
                  const struct srcmap *map);

/*
 * For an output with no bound on its size: it grows in a tmpfile(), and this then writes it to
 * `path` in one step, as any other. Closes `draft`.
 */
bool output_write_draft(struct tool *tool, const char *path, FILE *draft);

#endif
