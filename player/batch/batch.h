/* Many files, judged side by side and reported in a stable order. */
#ifndef PLAYER_BATCH_BATCH_H
#define PLAYER_BATCH_BATCH_H

#include "player/batch/walk.h"
#include "player/watch/measures.h"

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

#define BATCH_HELP                                                \
    "  -j N              so many at once (default: one a core)\n" \
    "  --junit FILE      write a JUnit report     --shard I/N   do one part of N\n"

struct batch {
    const char *title; /* of the JUnit suite */
    const char *noun;  /* what is looked for, such as ".play scripts" */

    struct finder finder;

    /*
     * Runs in a process of its own. The tool's diagnostics are the verdict. It may return a few
     * words to show beside a pass.
     */
    const char *(*judge)(void *context, struct tool *tool, const char *path);
    void *context;

    /* What the jobs add to these is gathered from their processes, and written at the end. */
    struct measures *measures;
};

/* Prints a line for each file and then the totals. The tool gets the gravest status. */
void batch_run(const struct batch *batch, struct tool *tool, const struct batch_options *options,
               struct arguments paths);

#endif
