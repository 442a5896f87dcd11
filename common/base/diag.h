/*
 * Source files, places in them, and diagnostics about those places. Reporting never stops the
 * caller, so that one run finds all errors; the gravest so far becomes the exit status.
 */
#ifndef COMMON_BASE_DIAG_H
#define COMMON_BASE_DIAG_H

#include <stdio.h>

#include "common/base/memory.h"

/* A text file, decoded. A row is what lies between two of its line ends. */
struct source {
    const char *name;
    const char *text; /* UTF-8 with LF line ends, and a NUL after it */
    uint32_t len;
    const uint32_t *row_starts; /* row_count + 1 offsets; the last is past the final line end */
    uint32_t row_count;
    const uint32_t *milestones; /* counts of characters at intervals; NULL unless a row is long */
};

/* Bytes of a source. With no source, it stands for no place. */
struct span {
    const struct source *source;
    uint32_t start, len;
};

#define NO_SPAN ((struct span){ 0 })

/* Both count from 1; the column counts characters. */
struct position {
    uint32_t row, column;
};

/* Copies the name and the text, which is already decoded. */
const struct source *source_new(struct arena *arena, const char *name, const char *text,
                                size_t len);

/* A row, counted from 1, without its line end. */
struct span source_row(const struct source *source, uint32_t row);

/* The character at a position, or the nearest place if the file has no such position. */
struct span source_at(const struct source *source, struct position position);
struct position span_position(struct span span);

static inline const char *span_text(struct span span)
{
    return span.source->text + span.start;
}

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
    const char *block;   /* rows of plain text to show under it, or NULL */
};

/* With no `show` it only counts, which suits a trial parse. */
struct diag {
    /* The item's texts last only for the call. */
    void (*show)(void *context, const struct diagnostic *item);
    void *context;
    bool warnings_are_errors;
    struct strings silenced; /* names given to -Wno- */

    unsigned errors, warnings;
    unsigned placed[2]; /* how many warnings, and how many errors, had a place in a text */
    enum status status; /* the gravest so far */
    bool last_hidden;   /* a note is hidden if the error or warning before it was */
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

/* An error in the command line. */
void diag_usage(struct diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);

/* A note with rows of plain text under it, such as a screen. */
void diag_note_block(struct diag *diag, const char *title, const char *block);

/* A list that ends with NULL, as prose: "a, b or c". */
const char *choice_list(struct arena *arena, const char *const *choices);

#endif
