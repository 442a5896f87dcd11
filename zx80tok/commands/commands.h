/* zx80tok's two commands, which read and write the files round the library's work. */
#ifndef ZX80TOK_COMMANDS_COMMANDS_H
#define ZX80TOK_COMMANDS_COMMANDS_H

#include "common/host/output.h"
#include "zx80tok/zx80tok.h"

struct zx80tok_command {
    struct intake_options intake;
    struct output_options output;
    struct zx80tok_options own; /* whose `machine` is -1 unless it was given */
};

void zx80tok_command_build(struct tool *tool, const char *path, struct zx80tok_command options);

/* Writes to standard output unless the options name a file. */
void zx80tok_command_list(struct tool *tool, const char *path, bool exact,
                          const struct zx80tok_command *options);

#endif
