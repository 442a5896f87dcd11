/* Rows back into BASIC lines. */
#ifndef COMMON_TEXT_UNWRAP_H
#define COMMON_TEXT_UNWRAP_H

#include "common/base/diag.h"
#include "common/text/rows.h"

/*
 * Joins the rows that print has wrapped, by the column's width, the order of the line numbers and
 * the grammar. In an article, words between two lines are page furniture and are left out.
 * Returns false, and leaves `out` empty, when there is nothing to join.
 */
bool unwrap_rows(const struct text *text, const struct language *language, bool in_article,
                 struct diag *diag, struct text *out);

#endif
