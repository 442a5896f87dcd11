/* Where a BASIC listing has blanks in its code, and so whether one can have stood at a break. */
#ifndef COMMON_TEXT_SPACING_H
#define COMMON_TEXT_SPACING_H

#include "common/text/line_start.h"
#include "common/text/vocabulary.h"

struct spacing {
    const struct language *language;
    struct vocabulary words; /* those that no break can have cut */
    struct vocabulary common;
    bool blank_after[128], blank_before[128]; /* for each sign, away from keywords */
    size_t colons[2];                         /* without a blank after them, and with one */
    bool has_double_blanks;
    bool has_capitals; /* for its keywords, so that the "on" of "lon" is none */
};

/* From the likeliest to the least likely. */
enum blank {
    BLANK_ALWAYS, /* GO TO|20 */
    BLANK_MAY_BE,
    BLANK_SELDOM, /* hi|score, where the listing has no hiscore */
    BLANK_NEVER,  /* PRI|NT, 1|20, AT 0|,0 */
};

/* `kinds` is NULL for a language without line numbers. */
void spacing_learn(struct spacing *spacing, const struct rows *rows, const enum row_kind *kinds,
                   const struct language *language);
void spacing_free(struct spacing *spacing);

/* For the break above `row`, in code. */
enum blank spacing_at(const struct spacing *spacing, const struct row *row);

/* For one in a string or a remark: whether the pieces on its two sides are plainly one word. */
bool spacing_cuts_word(const struct spacing *spacing, const struct row *row);

#endif
