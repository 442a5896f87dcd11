/*
 * What the listings of every BASIC share: line numbers and their order, labels, comments and
 * directives. This folder knows no machine and no grammar. A tokenizer describes its listings in a
 * `struct listing_rules`, and then takes these steps:
 *
 *     listing_read()            splits the clean text into rows, each a line or a directive
 *     listing_number()          numbers the lines that have no number, and defines the labels
 *     listing_check_number()    for each line in turn, before the tokenizer reports its own errors
 *     listing_store()           for each line that it has tokenized
 *     listing_sort()            leaves the lines as typing them in would
 */
#ifndef COMMON_BASIC_LISTING_H
#define COMMON_BASIC_LISTING_H

#include "common/media/srcmap.h"
#include "common/text/text.h"

#define W_EMPTY_LINE "empty-line"
#define W_LINE_ORDER "line-order"
#define W_REPEATED_LINE "repeated-line"
#define W_UNCHECKED_LINE "unchecked-line"

#define NO_NUMBER (-1)

struct listing_rules {
    int first_number, last_number; /* that the machine's editor takes */
    int largest_number;            /* that a stored line can have */

    /*
     *                                  without it                  with it
     *     a label's name               a word, in any case         any signs, and case counts
     *     "@name" alone on a row       is no label                 is one
     *     a label after the last line  the highest, plus the step  the last, plus the step
     *     a number alone               deletes that line           numbers the next line
     *     "9000+2"                     is no number                sets the step as well
     */
    bool follows_zmakebas;

    bool has_hash_character;   /* "#" may start a wrapped row, so only "# " starts a comment */
    const char *spelled_space; /* an escape that may stand before a line's number; or NULL */
    const char *separator;     /* the directive that starts another program; or NULL */

    /* Recognises another tool's directives, which have no "#!". It may be NULL. */
    bool (*is_bare_directive)(const char *text, size_t at, size_t end);

    /* Each ends an error, for a number that is missing, made up too high, or out of range. */
    const char *missing_advice, *overflow_advice, *range_advice;
};

/* rows.c */

enum listing_row_kind {
    LISTING_BLANK, /* or a comment, or a label alone */
    LISTING_LINE,
    LISTING_DIRECTIVE,
    LISTING_BARE_DIRECTIVE,
};

/* Offsets are into the whole text. */
struct listing_row {
    uint8_t kind;
    bool is_number_alone;
    uint32_t label, label_len; /* the name after the "@"; the length is 0 without a label */
    uint32_t start;            /* of what follows the label */
    uint32_t body, end;        /* of what follows the number or the "#!" */
    int32_t number, step;      /* or NO_NUMBER */
};

/* Reads the row that starts at `at`. The next one starts at its `end` + 1. */
struct listing_row listing_read_row(const struct listing_rules *rules, const char *text, size_t len,
                                    size_t at);

/* Whether a row that was read by itself holds a comment, a directive or a label, and no line. */
static inline bool listing_is_aside(const struct listing_row *row)
{
    return row->kind != LISTING_LINE && (row->start < row->end || row->label_len > 0);
}

/* Passes blanks, in any typographic form. */
size_t listing_skip_blanks(const char *text, size_t at, size_t end);

struct line_label {
    const char *name; /* in the text, after the "@" */
    size_t len;
    unsigned number;
};

/* A VEC, and the rule by which its names are spelled. */
struct line_labels {
    struct line_label *items;
    size_t count, capacity;
    bool follows_zmakebas;
};

/* How many characters at `text` could belong to a label's name. */
size_t line_label_length(const struct line_labels *labels, const char *text, size_t len);

/* Sorts them for finding. Labels of one name become neighbours, in the order of the text. */
void line_labels_sort(struct line_labels *labels);
bool line_labels_match(const struct line_labels *labels, size_t a, size_t b);

/* The longest label that the text starts with, and that does not end inside a word; or NULL. */
const struct line_label *line_labels_find(const struct line_labels *labels, const char *text,
                                          size_t len);

/* lines.c */

/* A line that the program stores, or the bytes of a directive that stay behind such a line. */
struct listing_line {
    const struct listing_row *row; /* NULL if it does not come from the listing */
    unsigned number;
    uint32_t at, size;                   /* among the tokenizer's own bytes */
    uint32_t statement, statement_count; /* in `statements` */
    bool is_directive;
};

struct proof;

/* The tokenizer sets the first four fields, and the next two before listing_number(). */
struct basic_listing {
    const struct listing_rules *rules;
    const struct text *text;
    struct diag *diag;
    struct proof *proof; /* or NULL */
    bool numbers_lines;  /* a line needs no number of its own */
    bool keeps_order;    /* lines are stored as they stand, with any number */

    VEC(struct listing_row) rows; /* without those that hold nothing or only a comment */
    size_t end;                   /* of this program in the text */
    struct line_labels labels;
    int latest; /* the number that was checked last, or NO_NUMBER */
    VEC(struct listing_line) lines;
    VEC(uint32_t) statements; /* where each starts in the text */
};

/* Reads the rows of the program that starts at `start`. */
void listing_read(struct basic_listing *listing, size_t start);

/* If the tokenizer has given a directive's row a number, a label may stand for that too. */
void listing_number(struct basic_listing *listing, int first, int step);

/* Returns whether there is a line to store. If `is_tolerated`, a bad number is only a warning. */
bool listing_check_number(struct basic_listing *listing, const struct listing_row *row,
                          bool is_tolerated);

/* Stores bytes under the `latest` number. Where a number alone deletes a line, it stores none. */
void listing_store(struct basic_listing *listing, const struct listing_row *row, size_t at,
                   size_t size);

/* Notes for the map where the next statement of the line that was stored last starts. */
void listing_add_statement(struct basic_listing *listing, size_t at);

void listing_sort(struct basic_listing *listing);
void listing_map(const struct basic_listing *listing, struct srcmap *map);
void basic_listing_free(struct basic_listing *listing);

/* The place of a line's number, or else of the row's first character. `row` may be NULL. */
struct span listing_number_span(const struct basic_listing *listing, const struct listing_row *row);

/* directives.c */

/* A directive that is being read. Each reader reports what is wrong, and moves `at` on. */
struct directive_reader {
    const struct text *text;
    struct diag *diag;
    size_t name, name_len;
    size_t at, end; /* of what is left, without the blanks at the row's end */
};

struct directive_reader directive_open(const struct text *text, const struct listing_row *row,
                                       struct diag *diag);
bool directive_is(const struct directive_reader *d, const char *name);

/* These two give an index in a list that ends with NULL, or -1. */
int directive_read_name(const struct directive_reader *d, const char *const *names);
int directive_read_choice(struct directive_reader *d, const char *const *choices);

bool directive_read_number(struct directive_reader *d, unsigned *value); /* up to 65535 */
void directive_read_hex(struct directive_reader *d, struct buf *out, size_t limit);

/* Whether nothing is left but a comment. */
bool directive_read_end(struct directive_reader *d);

/* Writes as many rows as the bytes need. `comment` goes on the first, unless it is NULL. */
void directive_write_hex(struct buf *out, const char *name, struct bytes bytes, bool is_spaced,
                         const char *comment);

#endif
