/* An article as rows, and what each looks like. Only the article_*.c files need this. */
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

struct listing {
    size_t first, end; /* rows */
    size_t lines;      /* rows that are surely code */
    long last_number;
};

struct article {
    struct diag *diag;
    const struct language *language;
    struct rows rows;
    enum mark *marks;
    VEC(struct listing) listings;
};

static inline bool is_code(enum mark mark)
{
    return mark >= MARK_LIKELY;
}

static inline bool is_basic(const struct article *article)
{
    return article->language->layout != LAYOUT_FREE;
}

enum mark article_mark(const struct row *row, const struct language *language);

/* Adds the listing's rows, with the rest of its last line, and without page furniture. */
void article_copy(const struct article *article, struct listing listing, struct text *out);

#endif
