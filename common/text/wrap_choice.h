/* Which of the wraps that were tried on a listing explain it. */
#ifndef COMMON_TEXT_WRAP_CHOICE_H
#define COMMON_TEXT_WRAP_CHOICE_H

#include "common/text/wrap.h"

/* The language sets the first two fields, and then counts each break that the wrap joins. */
struct wrap_trial {
    struct wrap wrap;
    size_t faults; /* what the grammar still refuses */

    size_t breaks;
    size_t full, tight, padded; /* by the row above; a padded one has lost a run of blanks */
    size_t varied_full;         /* full rows that end otherwise than the last did */
    const char *last_ending;
    size_t oddities;               /* blanks in code where the listing has none, or the reverse */
    bool is_trimmed;               /* rows seem to have lost blanks from their starts too */
    bool overruns;                 /* some row is wider than the column */
    bool starts_blank, ends_blank; /* some break shows a blank, on that side */
    bool loses_blank;
    bool cuts_word;       /* some break is plainly inside a word */
    bool cuts_short_word; /* and a word wrap would have moved that word whole */

    bool survives;
};

/* `cuts_word` says whether the pieces on its two sides are plainly one word. */
void wrap_count_break(struct wrap_trial *trial, const struct row *row, const struct joint *joint,
                      bool cuts_word);

/*
 * Sets `survives` in each. `fewest_faults` is what joining by hand leaves. Returns the likeliest
 * survivor, or SIZE_MAX if none is proven.
 */
size_t wrap_choose(struct wrap_trial *trials, size_t count, size_t fewest_faults);

/*
 * The wrap puts back `spaces` at the break above `row`. Returns another count if the page shows
 * signs of having lost more than the wrap accounts for, and otherwise the same.
 */
size_t wrap_other_spaces(const struct wrap_trial *trial, const struct row *row, size_t spaces);

#endif
