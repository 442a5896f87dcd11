/* The three spellings of a diagnostic. Only diag.c needs this. */
#ifndef COMMON_BASE_DIAG_RENDER_H
#define COMMON_BASE_DIAG_RENDER_H

#include "common/base/diag.h"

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

void diag_render(const struct diag *diag, const struct diagnostic *item, struct buf *out);

#endif
