/* Finding listings in prose. */
#ifndef COMMON_TEXT_ARTICLE_H
#define COMMON_TEXT_ARTICLE_H

#include "common/text/build.h"
#include "common/text/rows.h"
#include "common/text/text.h"

/*
 * Copies the article's listing to `out`, or the ones whose numbers are in `picks`.
 * It is an error if there is none, or several and no pick.
 */
bool article_cut(struct build *build, const char *name, const struct text *text,
                 const struct language *language, struct arguments picks, struct text *out);

/* Copies every row but the fences, for a user who has said which rows are the listing. */
void article_copy_all(const struct text *text, struct text *out);

/*
 * The first sentence in what should be a bare listing, or no span. One that comes after some code
 * may be a wrapped remark, so `only_at_start` leaves those out.
 */
struct span article_find_prose(const struct text *listing, const struct language *language,
                               bool only_at_start);

/* A saved web page as the rows that a browser would show. */

bool html_is_page(const struct source *source);

/* The span must end at the end of the source, or before a tag. */
void html_to_text(struct span span, struct text *out);

/* An article in plain text, Markdown or a forum's markup, without what is laid over its rows. */

/* Drops the > of quotations, reads <pre> as HTML, and makes fences of [code] and {{{. */
void markup_to_text(const struct source *source, struct text *out);

/* BASIC listings that a page sets side by side. */

/* Copies the text with each such column under the one to its left. False if there are none. */
bool columns_unfold(const struct text *text, const struct language *language, struct text *out);

/* An article as rows, and what each is. Only the article*.c files need this. */

enum mark {
    MARK_BLANK,
    MARK_FENCE,   /* Markdown's ```, or the edge of a <pre> */
    MARK_TEXT,    /* it cannot be code */
    MARK_STRAY,   /* it could be, and so is kept if it lies inside a listing */
    MARK_PART,    /* it hangs on the code next to it */
    MARK_DAMAGED, /* a BASIC line with a slip in its number or keyword */
    MARK_CODE,
};

/* Each gives every row that is still MARK_TEXT its mark. */
void article_mark_basic(const struct rows *rows, const struct language *language, enum mark *marks);
void article_mark_free(const struct rows *rows, const struct language *language, enum mark *marks);

/* Whether a row of a free language is code by its own looks. */
bool row_is_free_code(const struct row *row, const struct language *language);

/* As in "57", "- 57 -" or "Page 3 of 7". */
bool row_is_page_number(const struct row *row);

/* That, or a running head such as "58 YOUR COMPUTER, MARCH 1984". */
bool row_is_page_mark(const struct row *row);

/* As in "Figure 2. The screen". */
bool row_is_caption(const struct row *row);

/* As in "Listing 2". */
bool row_is_heading(const struct row *row);

#endif
