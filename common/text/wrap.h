/* How a listing was wrapped, measured from the listing itself. */
#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

#include "common/text/rows.h"

struct wrap {
    size_t width;      /* in characters, with the indent; SIZE_MAX if no row can be full */
    size_t joints;     /* how many rows can only be continuations */
    size_t indent;     /* of continuation rows */
    bool at_words;     /* rather than at a fixed column */
    bool proven;       /* several rows agree on all this */
    bool exact;        /* no row passes the width, so a short row has lost spaces */
    bool keeps_spaces; /* the blanks at the ends of rows are still there */
    bool trims_starts; /* the blanks at the starts of rows are not */
    bool double_spaced;
    bool indent_tells; /* only continuation rows have the indent */
};

/* Where two rows of one line meet. */
struct joint {
    size_t spaces;  /* the likeliest number that was lost there */
    bool certain;   /* no other number fits the layout */
    bool plausible; /* the first row is full, or the second is indented */
    size_t skip;    /* bytes of indent in the second row */
};

/* `rows` has had its blanks dropped. */
struct wrap wrap_measure(const struct rows *rows, const struct language *language);
struct joint wrap_joint(const struct wrap *wrap, const struct row *before, const struct row *after);

/* Whether the row stands where only a continuation can. */
bool wrap_indents(const struct wrap *wrap, const struct row *row);

#endif
