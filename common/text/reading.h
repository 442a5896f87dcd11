/* One way of reading the rows of a BASIC listing: the lines that they make under one wrap. */
#ifndef COMMON_TEXT_READING_H
#define COMMON_TEXT_READING_H

#include "common/text/spacing.h"
#include "common/text/wrap.h"

/* The rows, and what is known of them whatever the wrap. */
struct printed_page {
    const struct language *language;
    bool in_article;
    struct rows rows; /* without the blank ones */
    enum row_kind *kinds;
    struct spacing spacing;
    size_t widest;
    size_t last_line; /* the row that starts it */
    bool has_gaps;    /* empty rows that are no part of a run of blanks */

    struct buf line, stored; /* of the latest parse */
    size_t work;             /* about how many bytes have been parsed */
};

enum row_use {
    STARTS_LINE,
    CONTINUES_LINE,
    LEFT_OUT,
};

/* How one row is read. The rest is about the break above it. */
struct row_reading {
    enum row_use use;
    enum place place;
    struct joint joint;
    bool after_backslash; /* which joins the rows, and is dropped */
    bool is_unsure;       /* the row could as well have the other use */
};

struct reading {
    struct wrap wrap;
    struct row_reading *rows;
    size_t faults; /* lines that the machine would refuse, and rows that are left out */
};

/* The caller frees `rows`. */
struct reading reading_of(struct printed_page *page, struct wrap wrap);

/* The row after the last of the line that starts at `first`. */
size_t reading_line_end(const struct printed_page *page, const struct reading *reading,
                        size_t first);

/* Parses these rows as one line, into the page's `line` and `stored`. */
bool reading_parse(struct printed_page *page, const struct reading *reading, size_t first,
                   size_t end);

/* Whether the row ends in a backslash that is no part of an escape. */
bool row_ends_in_backslash(const struct row *row, const struct language *language);

/* A few times what the largest and most awkward real listing takes. */
#define MOST_READING_WORK (60U << 20)

#endif
