/* Joins the rows of a printed page back into lines, for any language that describes itself here. */
#ifndef COMMON_TEXT_JOINER_H
#define COMMON_TEXT_JOINER_H

#include "common/text/ambiguity.h"
#include "common/text/line_start.h"
#include "common/text/ngrams.h"

/* How one row is read. */
struct row_reading {
    struct line_scan scan; /* where the row above left off */
    struct joint joint;    /* to that row */
    size_t forced;         /* 1 + which of the possible joints it is; 0 for the cheapest */
    int faults;            /* in the line that the row starts */
    bool is_open;          /* another reading of the break is about as likely */
};

/* One way of reading all the rows. */
struct reading {
    struct wrap wrap;
    struct row_reading *rows;
    double cost; /* without that of its faults */
    int faults;
    double fault_cost;
};

/* What the language says of the break above a row. */
struct break_rule {
    struct joint own; /* the end of a line, with its cost; or a joint that the notation demands */
    bool is_blank;    /* a line end there is only a blank, so the choice is between one and none */
    enum {
        JOINS_NEVER,
        JOINS_AS_WRAPPED, /* only where a regular wrap would have broken the line */
        JOINS_ANYHOW,
    } joining;
    double join_cost;
};

struct page;

struct page_grammar {
    /* Follows the listing by one character, which is '\n' at the end of a line. */
    void (*scan)(const struct page *page, struct line_scan *scan, uint32_t c);

    /* Typical code, for a short listing to be compared with. */
    void (*teach)(const struct page *page, struct ngrams *ngrams);

    struct break_rule (*judge_break)(const struct page *page, const struct reading *reading,
                                     size_t index);

    /* Parses the lines in these rows, and brings the reading's counts of faults up to date. */
    void (*check)(struct page *page, struct reading *reading, size_t first, size_t end);

    /* Whether the program would be another with this joint at the row. */
    bool (*differs)(struct page *page, struct reading *reading, size_t index, struct joint other);
};

/* The language fills the first group. */
struct page {
    const struct language *language;
    const struct page_grammar *grammar;
    struct unwrapping *job;
    struct rows rows; /* without the blank ones */
    enum row_role *roles;
    bool is_valid;     /* as it stands, so that no row may be joined but as the notation demands */
    double fault_cost; /* of an error. Costs are in bits; see joiner.c */
    size_t work;       /* bytes parsed; `check` adds to it */

    struct ngrams ngrams;
    struct row_memo *memos;
    double gap_cost;
};

/* At a few times what the largest real listing takes, the search ends and the rest is in doubt. */
static inline bool page_is_spent(const struct page *page)
{
    return page->work > 60U << 20;
}

/* Returns the likeliest reading, and records its ambiguities. The caller frees its `rows`. */
struct reading page_read(struct page *page);

/* The first row of the line that the row at `index` is part of, and the row after its last. */
size_t reading_line_start(const struct reading *reading, size_t index);
size_t reading_line_end(const struct page *page, const struct reading *reading, size_t index);

/* Adds the line in those rows, without a line end. */
void reading_copy_line(const struct page *page, const struct reading *reading, size_t first,
                       size_t end, struct text *out);

#endif
