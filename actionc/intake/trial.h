/* A silent parse of a changed copy of the listing, to see what the change does. */
#ifndef ACTIONC_INTAKE_TRIAL_H
#define ACTIONC_INTAKE_TRIAL_H

#include "common/tool/options.h"

/* What one trial costs besides the listing, for it reads the library's declarations too. */
#define TRIAL_OVERHEAD 4096

/* The first three fields must be set. */
struct trial {
    const char *path;
    struct arguments include_folders;
    bool strict;

    VEC(size_t) errors; /* offsets in the text; SIZE_MAX for one in an INCLUDEd file */
};

/* Returns the number of errors. */
size_t trial_parse(struct trial *trial, struct buf *text);
void trial_free(struct trial *trial);

#endif
