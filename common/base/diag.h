/*
 * Diagnostics, and the exit status that follows from them. Reporting never stops the caller,
 * so that one run finds all errors.
 */
#ifndef COMMON_BASE_DIAG_H
#define COMMON_BASE_DIAG_H

#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/source.h"

enum status {
    STATUS_OK,
    STATUS_BAD_INPUT, /* a listing error, a damaged image, a failed check */
    STATUS_USAGE,     /* bad usage or script syntax, or no tests found */
    STATUS_HOST,      /* the host failed, or a machine feature is not emulated */
};

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR,
};

struct diagnostic {
    enum severity severity;
    const char *file; /* NULL for none; a span overrides it */
    struct span span;
    const char *message;
    const char *warning; /* its -W name, or NULL */
    const char *block;   /* or NULL */
};

/* With no `show` it only counts, which suits a trial parse. */
struct diag {
    void (*show)(void *context,
                 const struct diagnostic *item); /* its texts last only for the call */
    void *context;
    bool warnings_are_errors;
    struct strings silenced; /* names given to -Wno- */

    unsigned errors, warnings;
    unsigned placed[2]; /* the warnings, then the errors, that had a place in a text */
    enum status status; /* the gravest so far */
    bool last_hidden;   /* notes share the fate of what they follow */
};

void diag_error(struct diag *diag, struct span span, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warn(struct diag *diag, const char *name, struct span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
void diag_note(struct diag *diag, struct span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Whether -Wno- has turned this warning off. */
bool diag_is_silenced(const struct diag *diag, const char *name);

/* An error whose status is not STATUS_BAD_INPUT. */
void diag_fail(struct diag *diag, enum status status, struct span span, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* For a file as a whole, or NULL for none. In a binary file, the message gives the place. */
void diag_file_error(struct diag *diag, enum status status, const char *file, const char *format,
                     ...) PRINTF_LIKE(4, 5);
void diag_file_warn(struct diag *diag, const char *name, const char *file, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A list that ends with NULL, as prose: "a, b or c". */
const char *choice_list(struct arena *arena, const char *const *choices);

/* An error in the command line. */
void diag_usage(struct diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);

/* A note with rows of plain text under it, such as a screen. */
void diag_note_block(struct diag *diag, const char *title, const char *block);

#endif
