/* How a listing was wrapped, measured from the listing itself. */
#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

#include "common/text/rows.h"

struct wrap {
    size_t width;      /* in characters, with the indent; SIZE_MAX if no row can be full */
    size_t joints;     /* how many rows can only be continuations */
    size_t indent;     /* of continuation rows */
    size_t number_end; /* the column at which lines' numbers end, if they agree; or 0 */
    bool at_words;     /* rather than at a fixed column */
    bool proven;       /* several rows agree on that */
    bool knows_width, knows_indent;
    bool indent_tells;     /* only continuation rows have the indent */
    bool skips_any_indent; /* for a first look, before the indent is known */
    bool double_spaced;

    /* At a fixed column. */
    bool exact;        /* no row passes the width, so a short row has lost spaces */
    bool trims_starts; /* the blanks at the starts of rows are lost */

    /* At words. */
    bool keeps_spaces; /* the blanks at the breaks are mostly still there */
    bool keeps_all;    /* and surely so */
    bool keeps_runs;   /* one is lost at each break, and any others are there */
    bool moves_long_words;
};

/* Where two rows of one line meet. */
struct joint {
    size_t spaces;  /* the likeliest number that was lost there */
    bool certain;   /* no other number fits the layout */
    bool plausible; /* the first row is full, or the second is indented */
    size_t skip;    /* bytes of indent in the second row */
};

/* What is sure of a row before the wrapping is known. */
enum row_sign {
    SIGN_NONE,
    SIGN_ASIDE, /* it is no part of the printed column */
    SIGN_CONTINUES,
    SIGN_CONTINUES_TEXT, /* a string or a remark, which may have runs of spaces */
};

/* `rows` has had its blanks dropped. The second finds the signs of BASIC's rows itself. */
struct wrap wrap_measure_signs(const struct rows *rows, const enum row_sign *signs);
struct wrap wrap_measure(const struct rows *rows, const struct language *language);
struct joint wrap_joint(const struct wrap *wrap, const struct row *before, const struct row *after);

/* Whether a column so wide had no room for the second row's first word, and a blank after it. */
bool wrap_overflows(size_t width, const struct row *before, const struct row *after);

/* Whether screens and printers had this width. */
bool wrap_is_customary(size_t width);

/* Whether the width is more than that of the one longest row, which any listing has. */
bool wrap_shows_column(const struct wrap *wrap, const struct rows *rows);

/* Shows the joint before this row as it is taken, and with a blank more or none. */
void wrap_warn(struct diag *diag, const struct rows *rows, size_t index, struct joint joint);

/* Whether the row stands where only a continuation can. */
bool wrap_indents(const struct wrap *wrap, const struct row *row);

#endif
