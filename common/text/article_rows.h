/* An article as rows, and what each is. Only the article*.c files need this. */
#ifndef COMMON_TEXT_ARTICLE_ROWS_H
#define COMMON_TEXT_ARTICLE_ROWS_H

#include "common/text/rows.h"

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
