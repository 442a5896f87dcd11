/* BASIC's variables as text, for the report of a failure. */
#ifndef PLAYER_MACHINES_SPECTRUM_VARIABLES_H
#define PLAYER_MACHINES_SPECTRUM_VARIABLES_H

#include "common/base/memory.h"

struct spectrum;

/* Appends a line for each. A program may have written anything there; the list ends at nonsense. */
void spectrum_list_variables(const struct spectrum *zx, struct buf *text);

#endif
