/* Many files, judged side by side and reported in a stable order. */
#ifndef PLAYER_BATCH_BATCH_H
#define PLAYER_BATCH_BATCH_H

#include "common/tool/options.h"

struct batch_options {
    long jobs; /* 0 for one a core */
    const char *shard, *junit;
};

/* clang-format off */
#define BATCH_OPTIONS(o) \
    { "-j", .number = &(o).jobs, .min = 1, .max = 256 }, \
    { "--shard", .text = &(o).shard }, \
    { "--junit", .text = &(o).junit }
/* clang-format on */

#define BATCH_HELP                                                                           \
    "  -j N              at once (default: one a core)   --shard I/N   a part of the work\n" \
    "  --junit FILE      write a JUnit report\n"

struct batch {
    const char *title; /* of the JUnit suite */
    const char *noun;  /* what is looked for, such as ".play scripts" */

    /* Which files of a folder to take. Files that are named outright are always taken. */
    bool (*wants)(const char *path);

    /* Runs in a process of its own. The tool's diagnostics are the verdict. */
    void (*judge)(void *context, struct tool *tool, const char *path, struct buf *data);

    /* Gets each job's `data` back in the first process, in order. May be NULL. */
    void (*collect)(void *context, struct bytes data);
    void *context;
};

/* Prints a line for each file and then the totals. The tool gets the gravest status. */
void batch_run(const struct batch *batch, struct tool *tool, const struct batch_options *options,
               struct arguments paths);

#endif
