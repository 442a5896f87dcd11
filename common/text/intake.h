/* From a user's file to a clean listing: decoded, cut out of its article, joined and corrected. */
#ifndef COMMON_TEXT_INTAKE_H
#define COMMON_TEXT_INTAKE_H

#include "common/base/diag.h"
#include "common/text/build.h"
#include "common/text/language.h"
#include "common/text/text.h"

/* The intake's warnings. docs/listings.md explains each. */

#define W_SKIPPED_ROW "skipped-row"
#define W_OTHER_LISTING "other-listing"
#define INTAKE_WARNINGS W_SKIPPED_ROW, W_OTHER_LISTING

#define SKIPPED_ROW_MESSAGE \
    "this is taken for a page header or caption, and left out of the listing"

static inline bool intake_wants_article(const struct build_request *request)
{
    return request->article || request->picks.count > 0;
}

/*
 * Fills `listing`, which the caller frees whatever the result. For BASIC each of its lines is one
 * whole program line or one aside. Returns false when there is nothing to parse: after an error, or
 * because only the clean listing was wanted. Rows that are open to two readings are errors too, but
 * leave a listing to parse; `readings` then gets the errata that would settle them.
 */
bool intake_listing(struct build *build, const struct source *source,
                    const struct language *language, struct text *listing, const char **readings);

/* After errors in what is prose, or another language, names the cure. */
void intake_hint(struct build *build, const struct language *language, const struct text *listing);

/* Corrections that are kept beside a transcription. docs/listings.md has the format. */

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

/* Machine code as magazines printed it: rows of hex or decimal bytes, with addresses and checksums.
 */

/*
 * If `contents` is the text of such a dump, replaces it with the bytes that it stands for; any
 * other file stays as it is. `address` is where they will load, or -1. Returns false after an
 * error.
 */
bool dump_decode(struct build *build, const char *path, long address, struct bytes *contents);

#endif
