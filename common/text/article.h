/*
 * Finds a listing in an article. markup.c and columns.c lay the page out as plain rows,
 * article_basic.c or article_action.c gives each row a mark, and article.c groups the marked rows
 * into listings and picks one.
 */
#ifndef COMMON_TEXT_ARTICLE_H
#define COMMON_TEXT_ARTICLE_H

#include "common/text/intake.h"
#include "common/text/rows.h"

bool html_is_page(const struct source *source);

/* Takes a web page, Markdown, a forum's post or plain text. */
void markup_to_text(const struct source *source, struct text *out);

/* Copies the text with each column of BASIC under the one to its left. False if there are none. */
bool columns_unfold(const struct text *text, const struct language *language, struct text *out);

/*
 * Copies the article's listing to `out`, or the ones that the request picks. It is an error if
 * there is none, or several and no pick.
 */
bool article_cut(struct build *build, const char *name, const struct text *text,
                 const struct language *language, struct text *out);

/* Copies every row but the fences, for a user who has said which rows are the listing. */
void article_copy_all(const struct text *text, struct text *out);

/*
 * The first sentence in what should be a bare listing, or no span. One that comes after some code
 * may be a wrapped remark, so `only_at_start` leaves those out.
 */
struct span article_find_prose(const struct text *listing, const struct language *language,
                               bool only_at_start);

/* In order of how surely a row belongs to a listing. */
enum row_mark {
    MARK_BLANK,
    MARK_FENCE,   /* Markdown's ```, or the edge of a <pre> */
    MARK_TEXT,    /* it cannot be code */
    MARK_STRAY,   /* it could be, and so is kept if it lies inside a listing */
    MARK_PART,    /* it goes with the code next to it */
    MARK_DAMAGED, /* a BASIC line with a slip in its number or keyword */
    MARK_CODE,
};

/* Each gives every row that is still MARK_TEXT its mark. */
void article_mark_basic(const struct rows *rows, const struct language *language,
                        enum row_mark *marks);
void article_mark_action(const struct rows *rows, const struct language *language,
                         enum row_mark *marks);

/* Whether a row, judged by itself, is ACTION!. */
bool row_is_action_code(const struct row *row, const struct language *language);

bool row_is_title(const struct row *row);       /* "Popular Computing Weekly" */
bool row_is_page_number(const struct row *row); /* "57", "- 57 -" or "Page 3 of 7" */
bool row_names_page(const struct row *row);     /* only the last of those */
bool row_is_page_mark(const struct row *row);   /* any, or "58 YOUR COMPUTER, MARCH 1984" */
bool row_is_caption(const struct row *row);     /* "Figure 2. The screen" */
bool row_is_heading(const struct row *row);     /* "Listing 2" */

#endif
