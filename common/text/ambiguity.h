/* Breaks between rows that are open to two readings. Each is an error, unless errata settle it. */
#ifndef COMMON_TEXT_AMBIGUITY_H
#define COMMON_TEXT_AMBIGUITY_H

#include "common/base/diag.h"
#include "common/text/wrap.h"

/* The listing holds one reading of the break, and this is the other. */
struct ambiguity {
    struct span before, after; /* the characters on its two sides, in the user's file */
    const char *other;         /* what may stand between them instead: blanks, or a line end */
    const char *options[2];    /* the --wrap that gives each reading, or NULL */
    bool needs_fault; /* it stands only as long as the lower row, read by itself, is refused */
};

/* What a language needs to join the rows of a listing. */
struct unwrapping {
    struct wrap stated;
    bool in_article;
    struct arena *arena;
    struct diag *diag;
    VEC(struct ambiguity) ambiguities; /* in the order of the rows */
};

/* Records one for the break above `row`, and fills in its places. */
void ambiguity_add(struct unwrapping *job, const struct rows *rows, const struct row *row,
                   struct ambiguity ambiguity);

/*
 * Reports those that are still in the listing, now that errata have been applied: an erratum that
 * replaces the text on both sides of a break settles it. Returns the entries for --suggest.
 */
const char *ambiguities_report(const struct unwrapping *job, const struct text *listing,
                               const struct language *language);

#endif
