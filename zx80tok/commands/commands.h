/* The two jobs of zx80tok: a listing into a program, and back. */
#ifndef ZX80TOK_COMMANDS_COMMANDS_H
#define ZX80TOK_COMMANDS_COMMANDS_H

#include "common/host/output.h"
#include "zx80tok/zx80tok.h"

struct build_options {
    struct intake_options intake;
    struct output_options output;
    struct zx80tok_options own;
};

void build_program(struct tool *tool, const char *path, const struct build_options *options);

/* Writes to standard output unless the options name a file. */
void build_listing(struct tool *tool, const char *path, bool exact,
                   const struct build_options *options);

#endif
