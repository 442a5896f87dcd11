/* The kinds of row in a listing, and what stands before a line's statement. */
#ifndef ZX80TOK_BASIC_ROW_H
#define ZX80TOK_BASIC_ROW_H

#include "zx80tok/basic/lexer.h"

enum row_kind {
    ROW_BLANK, /* or a comment, or a label alone */
    ROW_DIRECTIVE,
    ROW_NUMBERED,
    ROW_UNNUMBERED,
};

/* Offsets are into the row. */
struct row {
    enum row_kind kind;
    size_t label, label_len; /* the name in "@name:", if its length is not 0 */
    size_t start;            /* of the number, or else of the statement or directive */
    size_t body;             /* what follows the number, or the "#!" */
    unsigned number;         /* huge ones are cut to ROW_HUGE_NUMBER */
};

#define ROW_HUGE_NUMBER 100000U

struct row row_read(enum notation notation, const char *text, size_t len);

/* Whether it holds nothing but a comment, a directive or a label. */
bool row_is_aside(const struct row *row);

#endif
