/* The two jobs of zx80tok: a listing into a program, and back. */
#ifndef ZX80TOK_BUILD_H
#define ZX80TOK_BUILD_H

#include "common/text/intake.h"
#include "common/tool/output.h"
#include "zx80tok/basic/lexer.h"

struct build_options {
    struct intake_options intake;
    struct output_options output;
    enum notation notation;
    unsigned ram_kb;
    bool report_size;
    struct arguments code; /* FILE or FILE@LINE */
};

void build_program(struct tool *tool, const char *path, const struct build_options *options);

/* Writes to standard output unless the options name a file. */
void build_listing(struct tool *tool, const char *path, bool exact,
                   const struct build_options *options);

#endif
