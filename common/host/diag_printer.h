/* Shows diagnostics as text for people, as JSON, or as GitHub's annotations. */
#ifndef COMMON_HOST_DIAG_PRINTER_H
#define COMMON_HOST_DIAG_PRINTER_H

#include <stdio.h>

#include "common/base/diag.h"

enum diag_format {
    DIAG_TEXT,
    DIAG_JSON, /* one object a line */
    DIAG_GITHUB,
};

/* Any of the three destinations may be NULL. */
struct diag_printer {
    const char *program; /* stands in for the place when there is none */
    FILE *stream;
    struct buf *log;
    struct buf *transcript; /* gets everything as plain text, whatever the format */
    enum diag_format format;
    bool color;
};

/* The `show` of a diag whose context is a printer. */
void diag_print(void *printer, const struct diagnostic *item);

/* A diag with a printer that has these fields, and lasts to the end of the block. */
#define DIAG_PRINTED(...) \
    ((struct diag){ .show = diag_print, .context = &(struct diag_printer){ __VA_ARGS__ } })

#endif
