/* Rows back into BASIC lines. */
#ifndef COMMON_TEXT_UNWRAP_H
#define COMMON_TEXT_UNWRAP_H

#include "common/text/ambiguity.h"

/*
 * Joins the rows that print has wrapped, or the typist has joined with a backslash. In an article,
 * words between two lines are left out. Returns false, with `out` empty, if nothing changes.
 */
bool unwrap_basic(const struct text *text, const struct language *language, struct unwrapping *job,
                  struct text *out);

#endif
