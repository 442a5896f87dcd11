/* From a user's file to a clean listing: decoded, cut out of its article, joined and corrected. */
#ifndef COMMON_TEXT_INTAKE_H
#define COMMON_TEXT_INTAKE_H

#include "common/text/build.h"
#include "common/text/language.h"
#include "common/text/text.h"
#include "common/text/warnings.h"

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

#endif
