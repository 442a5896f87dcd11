/* Telling which tool a listing was written for. */
#ifndef ZXTAP_LISTING_NOTATION_H
#define ZXTAP_LISTING_NOTATION_H

#include "common/base/diag.h"
#include "common/text/text.h"
#include "zxtap/basic/cells.h"

#define W_NOTATION "notation"

/* For --notation; NULL last. */
extern const char *const zxtap_notations[];

/* `basin_row` is the first Check, Auto or Var row, or NO_SPAN. It is an error if it is ambiguous.
 */
enum notation notation_detect(const struct text *text, struct span basin_row, struct diag *diag);

#endif
