/* Finding listings in prose. */
#ifndef COMMON_TEXT_ARTICLE_H
#define COMMON_TEXT_ARTICLE_H

#include "common/text/build.h"
#include "common/text/rows.h"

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

#endif
