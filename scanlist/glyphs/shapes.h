/* First guesses at a character in a font that has not been seen before. */
#ifndef SCANLIST_GLYPHS_SHAPES_H
#define SCANLIST_GLYPHS_SHAPES_H

#include "scanlist/glyphs/cell.h"

struct shapes;

/* Draws the shapes with the width and weight that suit these cells best. */
struct shapes *shapes_fit(const struct cells *glyphs, struct arena *arena);

/* The cost of each label for a picture. It is about 0 for the right one. */
void shapes_guess(const struct shapes *shapes, const float *patch, float costs[LABEL_COUNT]);

#endif
