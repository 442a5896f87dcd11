/*
 * This folder says which character a cell shows:
 *
 *     patch.c    compares pictures of characters
 *     shapes.c   guesses from the shapes that characters have in most fonts
 *     font.c     learns the page's own font
 *
 * Every cost is a negative natural logarithm of a chance, so that costs add up.
 */
#ifndef SCANLIST_GLYPHS_CELL_H
#define SCANLIST_GLYPHS_CELL_H

#include "common/base/memory.h"

/* A cell's picture. Capitals stand between the rows PATCH_TOP and PATCH_BASE. */
#define PATCH_WIDTH 12
#define PATCH_TOP 2
#define PATCH_BASE 14
#define PATCH_HEIGHT 18
#define PATCH_SIZE 216
#define PATCH_CAPITAL (PATCH_BASE - PATCH_TOP)

/* A label is an ASCII character or one of these. */
enum {
    LABEL_STRAY = 1, /* ink that is no part of the listing */
    LABEL_NOTHING,   /* no character at all, where there might have been a blank */
    LABEL_BLOCK,
    LABEL_POUND = '`',
    LABEL_COPYRIGHT = 127,
    LABEL_COUNT,
};

#define COST_NEVER 1000.0F
#define UNKNOWN_SHAPE 13.0F  /* a shape that costs more is no likeness at all */
#define DOUBTFUL_MARGIN 3.5F /* a reading is in doubt unless every other is dearer by this */

enum cell_kind {
    CELL_BLANK,
    CELL_GAP, /* a blank or nothing: a break between rows, or a narrow gap in proportional type */
    CELL_GLYPH,
    CELL_BLOCK,
};

/* What a character is part of. */
enum cell_role {
    ROLE_MARGIN,
    ROLE_LINE_CODE, /* the two letters that some magazines print before a line */
    ROLE_LINE_NUMBER,
    ROLE_CODE,
    ROLE_KEYWORD,
    ROLE_NAME,
    ROLE_STRING,
    ROLE_REMARK,
};

struct cell {
    enum cell_kind kind;
    float x, base, width;  /* its middle, baseline and width on the page */
    float paper, full_ink; /* the grey levels there */
    bool teaches;          /* it is likely enough to be in the font for the font to learn from it */
    bool is_inside;        /* it stands within a line, so it cannot be stray */
    bool is_inverse;
    bool is_rule; /* a line runs right through it */
    uint8_t
        block;  /* a bit for each inked quarter: top left, top right, bottom left, bottom right */
    float mass; /* of its ink, in pixels of the patch; for a gap, the cost of its being nothing */
    float next_row;          /* where the capitals below it start, in rows of the patch */
    float patch[PATCH_SIZE]; /* scaled to a length of 1 */

    float shape[LABEL_COUNT];   /* the cost of each label by shapes.c */
    float ink[LABEL_COUNT];     /* by all that is known of the font */
    float context[LABEL_COUNT]; /* by the rest of its line */
    float misfit;               /* how far it is from its like; 1 is usual, 0 if it has none */
    uint8_t label;
    bool is_unknown;    /* all the cells with its label are unlike any usual shape */
    bool is_unexpected; /* the syntax has no good place for it */
    enum cell_role role;
};

struct cells {
    struct cell **items;
    size_t count, capacity;
};

static inline bool cell_is_character(const struct cell *cell)
{
    return cell->label > LABEL_NOTHING && cell->label != ' ';
}

/* Whether it is unlike the other prints of its character or, lacking those, its usual shapes. */
static inline bool cell_is_odd(const struct cell *cell)
{
    return cell->kind == CELL_GLYPH &&
           (cell->misfit > 0 ? cell->misfit > 5 : cell->shape[cell->label] > UNKNOWN_SHAPE);
}

#define PATCH_TANGENTS 3

/* A picture, with the ways in which it changes when it moves or gains ink. */
struct patch_model {
    float mean[PATCH_SIZE];
    float tangents[PATCH_TANGENTS][PATCH_SIZE];
    float rates[PATCH_TANGENTS]; /* the change for a move of one pixel */
};

/* `count` is a multiple of 8. */
float vector_dot(const float *a, const float *b, size_t count);
void vector_normalise(float *vector, size_t count);

/* The value that `share` of them lie below. Sorts them. 0 if there are none. */
float quantile(float *values, size_t count, float share);

void patch_add(float *sum, const float *patch, float weight);
void patch_blur(float *patch, float amount);

/* Fades the edges, where a neighbour's ink may be; blurs it; and scales it to a length of 1. */
void patch_soften(float *patch, float next_row);
void patch_model_make(struct patch_model *model, const float *sum);

/* From 0 for the same picture to 2, after a small move or change of weight. */
float patch_distance(const struct patch_model *model, const float *patch);

/* How many pixels the patch lies to the right of the model (axis 0), or below it (axis 1). */
float patch_offset(const struct patch_model *model, const float *patch, size_t axis);

#endif
