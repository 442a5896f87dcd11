/* How one wrap reads each break between the rows of an ACTION! listing. */
#ifndef ACTIONC_INTAKE_BREAKS_H
#define ACTIONC_INTAKE_BREAKS_H

#include "actionc/intake/row_features.h"
#include "common/text/spacing.h"
#include "common/text/wrap.h"

/* What a break cuts through, if its two rows are one. */
enum break_kind {
    BREAK_HARMLESS, /* they cannot be, or it makes no difference */
    BREAK_WORD,
    BREAK_NUMBER,
    BREAK_STRING, /* or a character constant */
    BREAK_COMMENT,
};

/* The one above a row. */
struct row_break {
    enum break_kind kind;
    struct joint joint;
    bool is_joined;
    bool is_unsure;   /* if the other reading parses as well, either may be right */
    bool is_telling;  /* a number that could hardly be two */
    bool hides_slip;  /* joined to a comment, though it may be code with a slip in it */
    bool is_reversed; /* by the caller, because the parser prefers it so */
};

struct action_page {
    struct rows rows; /* without the blank ones */
    struct glossary glossary;
    struct spacing spacing; /* for the words of its strings and comments */
};

/* Fills one for each row. A reversed break changes what is comment and what is code below it. */
void breaks_judge(const struct action_page *page, const struct wrap *wrap,
                  struct row_break *breaks);

#endif
