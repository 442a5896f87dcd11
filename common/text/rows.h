/* A text as rows, and what can be told of a row by looking at it. */
#ifndef COMMON_TEXT_ROWS_H
#define COMMON_TEXT_ROWS_H

#include "common/text/language.h"

/* Blanks are spaces, tabs and no-break spaces. */
struct row {
    const char *chars; /* in the text, which must not change while the row is in use */
    uint32_t offset;
    uint32_t len;   /* without the line end */
    uint32_t first; /* the first byte that is not blank; `len` in a blank row */
    uint32_t last;  /* past the last such byte */
    /* The rows that rows_drop_blanks() took out just above, and the blanks that they held. */
    uint32_t blanks_above, spaces_above;
};

struct rows {
    const struct text *text;
    struct row *items;
    size_t count, capacity;
};

/* The row that starts there. */
struct row row_at_offset(const struct text *text, size_t offset);
struct rows rows_of(const struct text *text);

/* Where every row has a blank one under it, as if it were a paragraph, those do not count. */
void rows_drop_blanks(struct rows *rows);

/* Whether they start at different columns, which shows that their first blanks were kept. */
bool rows_have_indents(const struct rows *rows);

static inline bool row_is_blank(const struct row *row)
{
    return row->first == row->len;
}

size_t row_skip_blanks(const struct row *row, size_t at);

/* In characters. */
size_t row_width(const struct row *row);
size_t row_indent(const struct row *row);

/* The place of a row's text, without the blanks round it. */
struct span row_span(const struct rows *rows, const struct row *row);

/* The number that starts the row, or -1. `end` gets the offset past its digits; it may be NULL. */
long row_number(const struct row *row, size_t *end);
bool row_is_only_number(const struct row *row);

/* A number and then what could be a statement: a word, or a blank and an escape or colon. */
bool row_opens_line(const struct row *row);
bool row_has_statement_at(const struct row *row, size_t end); /* the same, given the number's end */

bool row_stands_alone(const struct row *row, const struct language *language);
bool row_starts_sentence(const struct row *row); /* with a word such as "Figure" */
bool row_has_any(const struct row *row, const char *characters);
bool row_mentions(const struct row *row, const char *word); /* in any letter case */

/*
 * The most words in a row that have only blanks and commas between them. Strings, and a free
 * language's comments and keywords, do not count. Code has few; a sentence has many.
 */
size_t row_plain_words(const struct row *row, const struct language *language);

/* Adds a row from the byte `from` on, and a line end. */
void rows_copy(const struct rows *rows, const struct row *row, size_t from, struct text *out);

/* What a row of a BASIC listing could be, judged by itself. */

enum row_class {
    ROW_LINE,      /* a number and the start of a statement: 10 PRINT */
    ROW_DAMAGED,   /* that with a slip in either: 1O PRINT, 10 PR1NT */
    ROW_STATEMENT, /* a whole one, which may have lost its number */
    ROW_NUMBER,    /* alone */
    ROW_ASIDE,     /* a comment, directive or label */
    ROW_FRAGMENT,  /* none of these, but with the signs of code */
    ROW_WORDS,     /* without them, as in a sentence, a caption or the rest of a remark */
};

/* The row is not blank. */
enum row_class row_classify(const struct row *row, const struct language *language);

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

enum scan_place {
    IN_CODE,
    IN_STRING,
    IN_REMARK,
    IN_CHARACTER, /* after the ' of a constant in ACTION! */
};

/* A comment that holds code, such as a statement that is commented out. */
#define SCAN_COMMENTED_CODE 1U

/* Follows a line from row to row. All zeros is its start. */
struct line_scan {
    enum scan_place place;
    unsigned flags;  /* that one, and above it the language's own */
    uint64_t recent; /* the last few characters of code, in capitals */
};

/* For BASIC. A '\n' starts the next line. */
void line_scan_character(struct line_scan *scan, uint32_t c);
void line_scan_row(struct line_scan *scan, const struct row *row);

#endif
