/* The whole compiler: a listing in, an Atari executable out. */
#ifndef ACTIONC_COMPILE_H
#define ACTIONC_COMPILE_H

#include "common/media/srcmap.h"
#include "common/text/intake.h"

struct compile_options {
    bool strict, optimise;
    long origin;
    struct arguments include_folders;
    struct intake_options intake;
    bool with_listing;
};

/* All zeros is empty. Its names live in the tool's arena. */
struct compiled {
    struct buf xex, listing, stats;
    struct srcmap map;
};

/* False after an error, and when the intake has answered --clean. */
bool compile(struct tool *tool, const struct source *source, const struct compile_options *options,
             struct compiled *compiled);
void compiled_free(struct compiled *compiled);

#endif
