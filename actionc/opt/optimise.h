/* The optimiser, which works on the whole program. docs/optimiser.md says what it keeps. */
#ifndef ACTIONC_OPT_OPTIMISE_H
#define ACTIONC_OPT_OPTIMISE_H

#include "actionc/back/back.h"

/* Fills in `code`, which has an entry for each routine, but for those that must stay plain.
 * Takes what is no longer needed out of the program's stream. */
void optimise(struct arena *arena, struct reporter *report, struct program *program,
              struct code *code);

#endif
