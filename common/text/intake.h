/*
 * The intake turns what a user has, such as a saved web page or a transcribed article, into a clean
 * listing for a builder to parse. Each stage makes one `struct text` from another, and a text knows
 * where each of its bytes came from, so every message points into the user's own file.
 *
 *     decode.c      any encoding and line ends become UTF-8 and LF
 *     markup.c      HTML, Markdown and a forum's tags become plain rows       \
 *     columns.c     columns that stand side by side go under each other        } see article.h
 *     article*.c    the listing is cut out of the prose                       /
 *     joiner*.c     rows that print has wrapped become lines again; see joiner.h
 *     errata.c      the user's corrections are applied
 *
 * A row is what the page shows between two line ends. A line is what the machine stores, and print
 * may wrap it over several rows. A builder lends the stages its grammar through `struct language`.
 */
#ifndef COMMON_TEXT_INTAKE_H
#define COMMON_TEXT_INTAKE_H

#include "common/text/build.h"
#include "common/text/language.h"

/* It starts a row that scanlist writes above a line that it is not sure of. */
#define DOUBT_MARK "#!doubt "

/* docs/listings.md explains each warning. */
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

/* After errors, adds a note if the text looks like prose or like another language. */
void intake_hint(struct build *build, const struct language *language, const struct text *listing);

/* Applies each entry in turn. */
void errata_apply(const struct source *errata, const struct language *language,
                  struct text *listing, struct diag *diag);

/* Whether an entry that quotes the `len` bytes at `quoted` would match at `at`, before `end`. */
bool errata_would_match(const char *chars, size_t at, size_t end, const char *quoted, size_t len);

/* Writes a text as the '-' or '+' rows of an entry, each after the prefix. */
void errata_write_rows(struct buf *out, const char *prefix, char sign, const char *text,
                       size_t len);

/*
 * If `contents` is machine code as magazines printed it, in rows of hex or decimal bytes, replaces
 * it with those bytes; any other file stays as it is. `address` is where they will load, or -1.
 * Returns false after an error.
 */
bool dump_decode(struct build *build, const char *path, long address, struct bytes *contents);

#endif
