/* A text as rows (rows.c), and what one row of BASIC could be, judged by itself (row_class.c). */
#ifndef COMMON_TEXT_ROWS_H
#define COMMON_TEXT_ROWS_H

#include "common/text/language.h"

/* Blanks are spaces, tabs and no-break spaces. A row's body is what lies between its end blanks. */
struct row {
    const char *chars; /* in the text, which must not change while the row is in use */
    uint32_t offset;
    uint32_t len;   /* without the line end */
    uint32_t first; /* the first byte of the body; `len` in a blank row */
    uint32_t last;  /* past its last byte */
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

/* In a double-spaced text, the blank row under every row is not counted in `blanks_above`. */
void rows_drop_blanks(struct rows *rows);

static inline bool row_is_blank(const struct row *row)
{
    return row->first == row->len;
}

static inline const char *row_body(const struct row *row)
{
    return row->chars + row->first;
}

static inline size_t row_body_len(const struct row *row)
{
    return row->last - row->first;
}

static inline bool row_ends_in_blank(const struct row *row)
{
    return row->last < row->len;
}

size_t row_skip_blanks(const struct row *row, size_t at);

/* In characters. */
size_t row_width(const struct row *row);
size_t row_indent(const struct row *row);

/* The word or number that the break above a row would have cut. A longer one is shortened. */
struct cut_word {
    char whole[64];
    size_t left, right; /* the lengths of its pieces; either may be 0 */
};

struct cut_word row_cut_word(const struct row *row);
size_t row_last_word_length(const struct row *row);

/* Where the body is in the user's file. */
struct span row_span(const struct text *text, const struct row *row);

/* Adds a row of `text` from the byte `from` on, and a line end. */
void row_copy(const struct text *text, const struct row *row, size_t from, struct text *out);

/* The number that starts the row, or -1. `end` gets the offset past its digits; it may be NULL. */
long row_number(const struct row *row, size_t *end);
bool row_is_only_number(const struct row *row);

/* A number and then what could be a statement: a word, or a blank and an escape or colon. */
bool row_opens_line(const struct row *row);
bool row_has_statement_at(const struct row *row, size_t end); /* the same, given the number's end */

/* Whether it is an aside: a comment, directive or label. */
bool row_stands_alone(const struct row *row, const struct language *language);

bool row_starts_sentence(const struct row *row); /* with a capitalised word, such as "Figure" */
bool row_has_any(const struct row *row, const char *characters);
bool row_mentions(const struct row *row, const char *word); /* in any letter case */

/*
 * The longest run of words that have only blanks and punctuation between them. Strings, and a free
 * language's comments and keywords, do not count. Code has short runs; a sentence has long ones.
 */
size_t row_plain_words(const struct row *row, const struct language *language);

enum row_class {
    ROW_LINE,      /* a number and the start of a statement: 10 PRINT */
    ROW_DAMAGED,   /* that with a slip in either: 1O PRINT, 10 PR1NT */
    ROW_STATEMENT, /* one whose number is lost, or past reading */
    ROW_NUMBER,    /* alone */
    ROW_ASIDE,     /* a comment, directive or label */
    ROW_FRAGMENT,  /* none of these, but with the signs of code */
    ROW_WORDS,     /* without them, as in a sentence, a caption or the rest of a remark */
};

/* The row must not be blank. */
enum row_class row_classify(const struct row *row, const struct language *language);

/* The number that the row starts with, even if some digits are misread as in 1O; or -1. */
long row_likely_number(const struct row *row);

/* Passes blanks, and escapes in braces such as the colour codes before a statement. */
size_t row_skip_escapes(const struct row *row, size_t at);

/* Whether the machine would take the row as a whole line. */
bool row_parses(const struct row *row, const struct language *language);

/* Whether it is English from `at` on. "PRINT the score" is, though a Spectrum would take it. */
bool row_reads_as_words(const struct row *row, size_t at, const struct language *language);

/* Whether one slip in the word, or none, would make a keyword of it. */
bool is_nearly_keyword(const char *word, size_t len, const struct language *language);

/*
 * The length of the text at `at` that spells the keyword in capitals with at most one slip, which
 * may be a blank or a sign; or 0.
 */
size_t row_nearly_spells(const struct row *row, size_t at, const char *keyword);

/* Whether the row starts so with a keyword of at least `letters`. */
bool row_starts_near_keyword(const struct row *row, size_t letters,
                             const struct language *language);

enum scan_place {
    IN_CODE,
    IN_STRING,
    IN_REMARK,
    IN_CHARACTER, /* after the ' of a constant in ACTION! */
};

/* The first of the flags: the scan is in a comment that holds code. */
#define SCAN_COMMENTED_CODE 1U

/* The state of a lexer that follows a line from row to row. All zeros is the line's start. */
struct line_scan {
    enum scan_place place;
    unsigned flags;  /* a language may add its own */
    uint64_t recent; /* the last few characters of code, in capitals */
};

/* For BASIC. A '\n' starts the next line. */
void line_scan_character(struct line_scan *scan, uint32_t c);
void line_scan_row(struct line_scan *scan, const struct row *row);

#endif
