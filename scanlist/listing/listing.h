/*
 * This folder makes one listing of the lines that were read:
 *
 *     programs.c   joins the columns, and tells programs from the lines printed as alternatives
 *     settle.c     lets line order and a builder choose among the readings that the ink allows
 *     spell.c      writes a line in the notation of its language
 *     listing.c    writes the listing and reports its doubts
 *     review.c     shows the doubtful lines beside their pictures
 */
#ifndef SCANLIST_LISTING_LISTING_H
#define SCANLIST_LISTING_LISTING_H

#include "scanlist/scanlist.h"

/* Sets each line's `program`, and returns how many there are. */
size_t programs_find(struct read_lines *lines);

/* Returns the program's language, or NULL if no builder suits it or several do. */
const struct listing_language *settle_program(struct scan *scan, size_t program);

/* Without a line end. `language` may be NULL. */
void spell_line(const struct read_line *line, const struct listing_language *language,
                struct buf *out);
void spell_character(const struct read_character *character,
                     const struct listing_language *language, struct buf *out);

/* Where spell_line() puts a character, counted from 1. */
size_t spell_column(const struct read_line *line, size_t index,
                    const struct listing_language *language);

void review_start(struct buf *html);
void review_add(struct buf *html, const struct read_line *line,
                const struct listing_language *language);
void review_finish(struct buf *html, size_t doubtful_lines);

#endif
