/* Rows that start as a BASIC line does and yet do not parse: a line with a slip, or no line? */
#ifndef COMMON_TEXT_LINE_START_H
#define COMMON_TEXT_LINE_START_H

#include "common/text/rows.h"

/* Whether the row goes on from its first word as a statement does, if only for a word. */
bool row_starts_statement(const struct row *row, const struct language *language);

/* As in "58 YOUR COMPUTER, MARCH 1984". */
bool row_is_running_head(const struct row *row, const struct language *language);

/* As in l0 or 1OO. */
bool row_has_misread_number(const struct row *row);

#endif
