/* Rows that the typist has joined with a backslash. */
#ifndef COMMON_TEXT_BACKSLASH_H
#define COMMON_TEXT_BACKSLASH_H

#include "common/text/rows.h"

bool ends_in_backslash(const struct row *row, const struct language *language);

/* Returns false, and leaves `out` empty, when there is nothing to join. */
bool unwrap_backslashes(const struct text *text, const struct language *language, struct diag *diag,
                        struct text *out);

#endif
