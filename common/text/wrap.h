/* The ways in which a page may have broken its lines into rows, and what each says of one break. */
#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

#include "common/text/rows.h"

/* Nothing was printed in a narrower column, or cut to a wider one. */
#define WRAP_NARROWEST 16
#define WRAP_WIDEST 254

enum wrap_style {
    WRAP_UNSTATED,
    WRAP_NONE,
    WRAP_COLUMN,  /* cut at the width; blanks at the ends of rows may have been lost since */
    WRAP_WORDS,   /* broken at the last blank that fits, which is lost */
    WRAP_FOLD,    /* the same, but the blank stays at the end of the row */
    WRAP_BY_HAND, /* broken anywhere, so that only the grammar can say where a blank was */
};

struct wrap {
    enum wrap_style style;
    size_t width;  /* in characters, with the indent */
    size_t indent; /* of the rows that continue a line */
    bool is_stated;

    /* If set, the width is in the machine's character cells, of which an escape takes one. */
    size_t (*count_cells)(const char *row, size_t len);
};

struct wraps {
    struct wrap *items;
    size_t count, capacity;
};

/* What it would mean for a row to continue the one above. */
struct joint {
    bool fits;     /* the wrap allows it */
    bool is_tight; /* and the row above is so full that the line could not have gone on in it */
    bool is_open;  /* the wrap cannot say whether a blank was lost */
    size_t spaces; /* that were lost */
    size_t skip;   /* bytes of indent in the lower row */
};

/* Reads the value of --wrap. */
bool wrap_parse(const char *text, struct wrap *wrap);

/* The option that states it, such as "--wrap 32"; NULL if none does. */
const char *wrap_option(struct arena *arena, const struct wrap *wrap);

/*
 * The regular wraps that are worth trying on these rows, which have had their blank ones dropped.
 * `roles` says for each row what is known of it beforehand.
 */
enum row_role {
    ROW_MAY_START,
    ROW_CONTINUES,
    ROW_IS_APART, /* a comment or a caption, which need not keep to the column */
};
struct wraps wrap_candidates(const struct rows *rows, const enum row_role *roles,
                             struct wrap stated, const struct language *language);

/* For the break above `row`, which is not the first of its array. */
struct joint wrap_joint(const struct wrap *wrap, const struct row *row);

/* All the blanks that the joint puts between the last character above and the first of the row. */
size_t wrap_blanks_at(const struct row *row, const struct joint *joint);

size_t wrap_row_width(const struct wrap *wrap, const struct row *row);

/* Whether a column so wide had no room for the lower row's first word, and a blank after it. */
bool wrap_overflows(size_t width, const struct row *above, const struct row *row);

/* Whether the pieces at the break would make a word too long for any row, which any wrap cuts. */
bool wrap_cuts_long_word(const struct wrap *wrap, const struct row *row);

/* Whether screens and printers had this width. */
bool wrap_is_customary(size_t width);

#endif
