/* The font of one page, learnt from the cells that are printed in it. */
#ifndef SCANLIST_GLYPHS_FONT_H
#define SCANLIST_GLYPHS_FONT_H

#include "scanlist/glyphs/cell.h"

struct font;

/* Makes first guesses for the cells, and sorts those that look alike into clusters. */
struct font *font_new(const struct cells *cells, struct arena *arena);

/* Which cells are given a label together. */
enum font_grouping {
    BY_CLUSTER,
    BY_LABEL,
    BY_CELL,
};

/* Learns from the cells' present labels and contexts, and sets each cell's `ink` anew. */
void font_revise(struct font *font, enum font_grouping grouping);

/* Makes a label no dearer for a cell than it would be for all the cells that share its own. */
void font_admit_doubts(struct font *font);

/* The picture of the other cells that have a label. False if there are none. */
bool font_fellows(struct font *font, const struct cell *cell, uint8_t label,
                  struct patch_model *model);

/* The usual distance of such a cell from its picture. */
float font_noise(const struct font *font, const struct cell *cell);

/* The misfit of a cell with the nearest of the common characters, and the picture of that one. */
float font_nearest(struct font *font, const struct cell *cell, const struct patch_model **model);

#endif
