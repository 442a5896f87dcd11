/* The ways in which a page may have broken its lines into rows, and what each says of one break. */
#ifndef COMMON_TEXT_WRAP_H
#define COMMON_TEXT_WRAP_H

#include "common/text/rows.h"

/* Nothing was printed in a narrower column, or cut to a wider one. */
#define WRAP_NARROWEST 16
#define WRAP_WIDEST 254
#define WRAP_NARROWEST_SCREEN 28 /* 32 columns, less a short word that did not fit */

/* The cost of a row that does not keep to its page's wrap. Costs are in bits; see joiner.c. */
#define MISFIT_COST 14

enum wrap_style {
    WRAP_UNSTATED,
    WRAP_NONE,
    WRAP_COLUMN,  /* cut at the width; blanks at the ends of rows may have been lost since */
    WRAP_TRIMMED, /* the same, and those at their starts are lost too */
    WRAP_WORDS,   /* broken at the last blank that fits, which is lost */
    WRAP_FOLD,    /* the same, but the blank stays at the end of the row */
    WRAP_BY_HAND, /* broken anywhere, so that only the grammar can say where a blank was */
};

struct wrap {
    enum wrap_style style;
    size_t width;  /* in characters, with the indent */
    size_t indent; /* of the rows that continue a line */
    bool is_stated;
    double cost; /* how seldom pages are set so */

    /* If set, the width is in the machine's character cells, of which an escape takes one. */
    size_t (*count_cells)(const char *row, size_t len);
};

struct wraps {
    struct wrap *items;
    size_t count, capacity;
};

/* One way to read the break above a row. All zeros ends the line there. */
struct joint {
    bool is_joined;
    bool is_guess;        /* the page does not show how many blanks there were */
    bool drops_backslash; /* with which the typist joined the rows */
    uint32_t spaces;      /* that were lost */
    uint32_t skip;        /* bytes of indent in the lower row */
    double cost;
};

struct joints {
    struct joint items[8];
    size_t count;
};

/* Whether screens and printers had this width. */
bool wrap_is_customary(size_t width);

/* Reads the value of --wrap. */
bool wrap_parse(const char *text, struct wrap *wrap);

/* The option that states it, such as "--wrap 32"; NULL if none does. */
const char *wrap_option(struct arena *arena, const struct wrap *wrap);

/* What is known of a row before any wrap is tried. */
enum row_role {
    ROW_STARTS_LINE,
    ROW_MAY_CONTINUE,
    ROW_IS_APART, /* a comment or a caption, which need not keep to the column */
};

/* The wraps that are worth trying on these rows, which have had their blank ones dropped. */
struct wraps wrap_candidates(const struct rows *rows, const enum row_role *roles,
                             struct wrap stated, const struct language *language);

/*
 * Adds the ways in which the wrap could join `row` to the one above. An empty row between them
 * costs `gap_cost` if it is only a gap in the page.
 */
void wrap_add_joints(const struct wrap *wrap, const struct row *row, double gap_cost,
                     struct joints *joints);

/* Adds those of a break that was made by hand: with a blank, and without. */
void wrap_add_guesses(const struct row *row, double cost, struct joints *joints);

/* All the blanks that the joint puts between the last character above and the first of the row. */
size_t wrap_blanks_at(const struct row *row, const struct joint *joint);

/* Whether the wrap would have broken the row. */
bool wrap_is_overrun(const struct wrap *wrap, const struct row *row);

/* Whether a column so wide had no room for the lower row's first word, and a blank after it. */
bool wrap_overflows(size_t width, const struct row *above, const struct row *row);

#endif
