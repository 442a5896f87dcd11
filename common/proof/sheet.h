/* The proof sheet: the listing as the machine would show it, to lay beside the scan. */
#ifndef COMMON_PROOF_SHEET_H
#define COMMON_PROOF_SHEET_H

#include "common/proof/proof.h"

#define GLYPH_SIZE 8

/* The first eight are the Spectrum's, in its order. */
enum sheet_colour {
    SHEET_BLACK,
    SHEET_WHITE = 7,
    SHEET_SHADE,  /* the margin, and the ground of a user-defined graphic */
    SHEET_MARKER, /* beside a line that is in doubt */
};

/* One character cell. */
struct tile {
    uint8_t dots[GLYPH_SIZE];
    uint8_t ink, paper;
};

struct tiles {
    struct tile *items;
    size_t count, capacity;
};

/* Appends a black-on-white cell, or the reverse. */
void tiles_add(struct tiles *tiles, const uint8_t dots[GLYPH_SIZE], bool inverse);

/* Appends a PNG file. The doubts must be in the listing's order. False after an error. */
bool sheet_draw(const struct proof *proof, const struct typeface *typeface, struct buf *png);

#endif
