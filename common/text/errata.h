/* Corrections that are kept beside a transcription. docs/listings.md has the format. */
#ifndef COMMON_TEXT_ERRATA_H
#define COMMON_TEXT_ERRATA_H

#include "common/base/diag.h"
#include "common/text/text.h"

/* Applies each entry in turn. `numbered` says whether the listing has BASIC's line numbers. */
void errata_apply(const struct source *errata, bool numbered, struct text *listing,
                  struct diag *diag);

struct quotation {
    const char *chars;
    size_t len;
    bool in_any_case;
    bool in_any_spacing; /* blanks and line ends inside it match any, or none */
};

/* The end of a match at `at`, or 0. Curly quotes and the like match their plain forms. */
size_t errata_match(const char *chars, size_t at, size_t end, struct quotation wanted);

#endif
