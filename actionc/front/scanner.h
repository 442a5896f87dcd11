/* Cuts one file, or the text of one DEFINE, into tokens. */
#ifndef ACTIONC_FRONT_SCANNER_H
#define ACTIONC_FRONT_SCANNER_H

#include "actionc/base/report.h"
#include "actionc/front/token.h"
#include "common/text/text.h"

struct scanner {
    struct arena *arena;
    struct report *report;
    const char *chars; /* with a NUL after them */
    size_t len, at;
    const struct text *text; /* for places; without it, everything is at `span` */
    struct span span;
};

struct token scanner_next(struct scanner *scanner);

/* What is left of this row, unless that is only a comment. */
struct span scanner_rest_of_row(struct scanner scanner);

/* A string token's text as it was written, without its quotes and with "" as one. */
const char *scanner_unquote(struct arena *arena, const struct token *token);

#endif
