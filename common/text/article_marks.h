/* What each row of an article looks like. Only article.c needs this. */
#ifndef COMMON_TEXT_ARTICLE_MARKS_H
#define COMMON_TEXT_ARTICLE_MARKS_H

#include "common/text/rows.h"

enum mark {
    MARK_BLANK,
    MARK_FENCE,   /* Markdown's ``` */
    MARK_HEADING, /* "Listing 2", which starts another */
    MARK_PROSE,
    MARK_UNSURE, /* a continuation, a caption, or code with no sign of being code */
    MARK_LIKELY, /* starts as code does, and then goes wrong */
    MARK_CODE,
};

enum mark article_mark(const struct row *row, const struct language *language);

#endif
