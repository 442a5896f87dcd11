/* BASIC listings that a page sets side by side. */
#ifndef COMMON_TEXT_COLUMNS_H
#define COMMON_TEXT_COLUMNS_H

#include "common/text/rows.h"

/* Copies the text with each such column under the one to its left. False if there are none. */
bool columns_unfold(const struct text *text, const struct language *language, struct text *out);

#endif
