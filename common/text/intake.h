/* From a user's file to a clean listing: decoded, cut out of its article, joined and corrected. */
#ifndef COMMON_TEXT_INTAKE_H
#define COMMON_TEXT_INTAKE_H

#include "common/text/language.h"
#include "common/text/text.h"
#include "common/text/warnings.h"
#include "common/tool/options.h"

struct intake_options {
    bool article;
    struct arguments picks;
    const char *rows; /* FIRST-LAST */
    const char *wrap;
    struct arguments errata;
    bool clean;
    const char *suggest, *sheet; /* files for the proofreader to write */
};

/* Rows for an option table. */
/* clang-format off */
#define INTAKE_OPTIONS(o) \
    { "--article", .flag = &(o).article }, \
    { "--pick", .list = &(o).picks }, \
    { "--rows", .text = &(o).rows }, \
    { "--wrap", .text = &(o).wrap }, \
    { "--errata", .list = &(o).errata }, \
    { "--clean", .flag = &(o).clean }, \
    { "--suggest", .text = &(o).suggest }, \
    { "--sheet", .text = &(o).sheet }
/* clang-format on */

static inline bool intake_wants_article(const struct intake_options *options)
{
    return options->article || options->picks.count > 0;
}

/* Reads and decodes any text file. NULL after an error. */
const struct source *intake_read(struct tool *tool, const char *path);

/*
 * Fills `listing`, which the caller frees whatever the result. For BASIC each of its lines is one
 * whole program line or one aside. Returns false when there is nothing to parse: after an error, or
 * because --clean has printed it. Rows that are open to two readings are errors too, but leave a
 * listing to parse; `readings` then gets the errata that would settle them.
 */
bool intake_listing(struct tool *tool, const struct source *source,
                    const struct intake_options *options, const struct language *language,
                    struct text *listing, const char **readings);

/* After errors in what is prose, or another language, names the cure. */
void intake_hint(struct tool *tool, const struct intake_options *options,
                 const struct language *language, const struct text *listing);

#endif
