/* A silent parse of a changed copy of the listing, to see what the change does. */
#ifndef ACTIONC_INTAKE_TRIAL_H
#define ACTIONC_INTAKE_TRIAL_H

#include "actionc/front/parse.h"

/* What one trial counts for besides its bytes, so that a short listing gets few enough. */
#define TRIAL_OVERHEAD 4096

/* The first four fields must be set. */
struct trial {
    const char *path;
    struct arguments include_folders;
    bool strict;
    const struct file_reader *reader;

    struct library_names library;

    /* Of the latest trial. */
    VEC(size_t) errors; /* offsets in the text; SIZE_MAX for one in an INCLUDEd file */
    size_t inserted;    /* the bytes that it read besides the text, from DEFINEs and INCLUDEs */
};

/* Returns the number of errors. */
size_t trial_parse(struct trial *trial, struct bytes text);
void trial_free(struct trial *trial);

#endif
