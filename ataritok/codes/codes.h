/*
 * Antic, ANALOG and Compute! printed two letters before each line, which a program on the reader's
 * machine worked out again from what was typed:
 *
 *     GW 50 IF PEEK(53279)<>6 THEN 50
 *
 *     sums.c     the sums behind the letters
 *     margin.c   finds the codes on a page, and keeps them out of the intake's way
 *     join.c     joins wrapped rows so that they fit their codes
 *     check.c    checks each line, and reports those that do not fit
 *     cure.c     searches for the slip in such a line
 *     model.c    says how likely a line is, to choose among the cures
 */
#ifndef ATARITOK_CODES_CODES_H
#define ATARITOK_CODES_CODES_H

#include "ataritok/ataritok.h"
#include "ataritok/basic/program.h"
#include "common/text/joiner.h"

/* sums.c */

/* Two letters and a NUL. As transcribed, there may be one more or fewer. */
struct code_letters {
    char text[4];
};

/* `line` is ATASCII, with its number and without its ATARI_EOL. */
size_t ataritok_sum(enum line_code_scheme scheme, struct bytes line);
struct code_letters ataritok_letters(enum line_code_scheme scheme, size_t sum);

/* What a line must fit. */
struct line_code {
    enum line_code_scheme scheme;
    struct code_letters letters;
};

bool ataritok_is_sum(const struct line_code *code, size_t sum);

/* Appends the line as LIST shows it, less any blank after a last keyword. False if it is refused.
 */
bool ataritok_relist(struct bytes line, struct buf *out);

/* Whether it fits as LIST would space and spell it; and whether so or as it is. */
bool ataritok_fits_as_listed(const struct line_code *code, struct bytes line);
bool ataritok_fits(const struct line_code *code, struct bytes line);

/* The same for a line of a listing, without its code. */
bool ataritok_text_fits(const struct line_code *code, const char *text, size_t len);

/* margin.c */

struct printed_code {
    struct line_code code;
    struct span place;
    uint32_t line_start; /* where its line's number is in the user's file */
    long number;
    bool is_confirmed; /* its line fitted it before any errata */
};

/* The codes of one page. The first two fields must be set. */
struct page_codes {
    const struct language *language;
    int stated; /* by --codes */
    enum line_code_scheme scheme;
    VEC(struct printed_code) printed; /* in the order of the file; none if the page has no codes */
};

/* For `struct language`, whose context is the page's codes. */
bool ataritok_clear_codes(void *context, const struct text *page, struct text *out);
bool ataritok_unwrap(void *context, const struct text *text, struct unwrapping *job,
                     struct text *out);
size_t ataritok_code_length(void *context, const char *line, size_t len);

/* The code that stood before a row of the cleared page; or NULL. */
struct printed_code *ataritok_code_before(const struct page_codes *codes, const struct text *text,
                                          const struct row *row);

/* The code at the start of a line, given its ataritok_code_length(). */
struct line_code ataritok_read_code(const struct page_codes *codes, const char *line, size_t len);

/* join.c: for TYPO II, whose sum counts blanks. */
void ataritok_join_coded_rows(const struct page_codes *codes, const struct text *text,
                              struct unwrapping *job, struct text *out);

/* model.c */

/* What a listing's sound lines are like. All zeros is one that has learnt nothing. */
struct line_model {
    struct ngrams ngrams;
    struct vocabulary english;
    struct multiset words, line_numbers, targets;
    bool has_inverse, has_runs_of_blanks; /* in a string or a remark */
    size_t faulty_lines;                  /* the others; its user counts them */
};

void ataritok_start_model(struct line_model *model);

/* Its own number, and those that it jumps to. Any line will do, sound or not. */
void ataritok_learn_numbers(struct line_model *model, struct bytes line);

/* The line must be in the form of ataritok_relist(), here and below. */
void ataritok_learn_line(struct line_model *model, struct bytes line);

/* How unlikely it is, in bits. */
double ataritok_line_bits(const struct line_model *model, struct bytes line);
void ataritok_free_model(struct line_model *model);

/* cure.c */

/* A line that does not fit its code. */
struct faulty_line {
    struct line_code code;
    struct bytes typed;
    long before, after;          /* the numbers of its neighbours */
    VEC(size_t) restored_blanks; /* those that the page does not show, at the breaks of rows */
};

struct cure {
    struct buf line; /* empty if the line is right, and the slip is in its code */
    struct buf listed;
    double bits;
};

#define MOST_CURES 3

/* The likeliest first. */
struct cures {
    struct cure items[MOST_CURES];
    size_t count;
    bool is_sure; /* the first is far likelier than all other explanations together */
};

struct cures ataritok_find_cures(const struct line_model *model, const struct faulty_line *faulty);
void ataritok_free_cures(struct cures *cures);

/* check.c */

/* The first two fields must be set. */
struct code_check {
    const struct page_codes *codes;
    struct proof *proof;
    size_t lines, confirmed, corrected, faulty; /* `corrected` by errata, from what was confirmed */
    struct line_model model;
    VEC(long) sound_numbers; /* for each row: that of its line if it fits, or else -1 */
};

/* Returns false if it has reported the line, and the line needs no other error. */
bool ataritok_check_line(struct code_check *check, const struct tokenized_program *program,
                         const struct parsed_line *line);

/* Says how many lines the codes confirm, and releases the memory. */
void ataritok_finish_check(struct code_check *check);

#endif
