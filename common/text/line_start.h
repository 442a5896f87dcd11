/* What a row of a BASIC listing could be, judged by itself. */
#ifndef COMMON_TEXT_LINE_START_H
#define COMMON_TEXT_LINE_START_H

#include "common/text/rows.h"

enum row_kind {
    ROW_LINE,      /* a number and the start of a statement: 10 PRINT */
    ROW_DAMAGED,   /* that with a slip in either: 1O PRINT, 10 PR1NT */
    ROW_STATEMENT, /* a whole one, which may have lost its number */
    ROW_NUMBER,    /* alone */
    ROW_ASIDE,     /* a comment, directive or label */
    ROW_FRAGMENT,  /* none of these, but with the signs of code */
    ROW_WORDS,     /* without them, as in a sentence, a caption or the rest of a remark */
};

/* The row is not blank. */
enum row_kind row_kind_of(const struct row *row, const struct language *language);

/* The number that the row starts with, though some digits be misread as in 1O; or -1. */
long row_likely_number(const struct row *row);

/* Passes blanks, and escapes in braces such as the colour codes before a statement. */
size_t row_skip_escapes(const struct row *row, size_t at);

/* Whether the machine would take the row as a whole line. */
bool row_parses(const struct row *row, const struct language *language);

/* From `at` on, as "PRINT the score" in a table of lines does. A Spectrum takes it for a long name.
 */
bool row_reads_as_words(const struct row *row, size_t at, const struct language *language);

/* Whether one slip in the word, or none, would make a keyword of it. */
bool is_nearly_keyword(const char *word, size_t len, const struct language *language);

enum place {
    IN_CODE,
    IN_STRING,
    IN_REMARK,
    IN_CHARACTER, /* after the ' of a constant in ACTION! */
};

/* A comment that holds code, such as a statement that is commented out. */
#define SCAN_QUOTES_CODE 1U

/* Follows a line from row to row. All zeros is its start. */
struct line_scan {
    enum place place;
    unsigned flags;  /* that one, and above it the language's own */
    uint64_t recent; /* the last few characters of code, in capitals */
};

/* For BASIC. A '\n' starts the next line. */
void line_scan_character(struct line_scan *scan, uint32_t c);
void line_scan_row(struct line_scan *scan, const struct row *row);

#endif
