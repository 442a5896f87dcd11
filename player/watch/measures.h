/* --coverage, --profile and --trace, for every command that runs programs. */
#ifndef PLAYER_WATCH_MEASURES_H
#define PLAYER_WATCH_MEASURES_H

#include "player/watch/meter.h"

#define W_NO_MAP "missing-map"

struct measures {
    const char *coverage_path, *profile_path, *trace_path;
    FILE *trace;
    struct tally tally;
};

/* clang-format off */
#define MEASURES_OPTIONS(m) \
    { "--coverage", .text = &(m).coverage_path }, \
    { "--profile", .text = &(m).profile_path }, \
    { "--trace", .text = &(m).trace_path }
/* clang-format on */

#define MEASURES_HELP                                                    \
    "  --coverage FILE   write LCOV, and list the rows that never ran\n" \
    "  --profile FILE    write each row's cycles  --trace FILE  each statement run\n"

/* Checks the names, and opens the trace. */
bool measures_start(struct measures *measures, struct tool *tool);

/* A meter for this session; NULL when nothing is being measured. */
struct meter *measures_meter(struct measures *measures, struct session *session);

/* Takes a meter's counts, and frees it. NULL is fine. */
void measures_take(struct measures *measures, struct meter *meter);

/* Reports if some of the trace was lost. A process that only adds to it must ask. */
void measures_check_trace(const struct measures *measures, struct tool *tool);

/* Writes the files, prints the summary of the coverage to `summary`, and releases everything. */
void measures_finish(struct measures *measures, struct tool *tool, FILE *summary);

#endif
