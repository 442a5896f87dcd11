/*
 * This folder finds print on a page, and knows nothing of what it says:
 *
 *     page.c    scales and straightens the picture
 *     runs.c    finds the runs of text in it
 *     grid.c    finds which runs share a typeface, and its pitch
 *     rows.c    cuts those runs into cells, one for each character
 *     sample.c  takes the picture of a cell
 */
#ifndef SCANLIST_LAYOUT_PAGE_H
#define SCANLIST_LAYOUT_PAGE_H

#include <leptonica/allheaders.h>

#include "scanlist/glyphs/cell.h"

#define PITCH_STEPS 360

/* Marks of one size that stand side by side. All lengths are in the page's pixels. */
struct text_run {
    float left, right;
    float base, slope; /* the baseline's height at `left`, and its fall for each pixel */
    float height;      /* of its tall letters */
    float paper, ink;  /* grey levels; the ink may be the lighter */
    size_t marks;
    float *periodicity; /* for each of PITCH_STEPS; see grid.c */
    int election;       /* of the typeface that it voted for; 0 if it has not voted */
    bool is_read;       /* it is part of a listing that has been found */
};

struct text_runs {
    struct text_run *items;
    size_t count, capacity;
};

struct page {
    PIX *grey;
    l_uint32 *words; /* its pixels, for quick reading */
    int width, height, stride;
    float scale; /* pixels here for each pixel of the picture */
    struct text_runs runs;
    int elections;
};

struct print_face {
    float pitch; /* 0 for proportional type */
    float height;
    float leading; /* from one baseline to the next */
    bool is_light;
    int election; /* counted from 1 */
};

/* Whether its rows touch, as on a screen. */
static inline bool typeface_is_crowded(const struct print_face *face)
{
    return face->leading < 1.45F * face->height;
}

/* Cells on one baseline, with no wide gap among them. The first and the last have ink. */
struct cell_row {
    struct text_run run;
    struct cell *cells;
    size_t count;
};

struct cell_rows {
    struct cell_row *items;
    size_t count, capacity;
};

/* The picture has 8 bits of grey. */
void page_open(struct page *page, PIX *picture);
void page_close(struct page *page);

/* How much of a point is ink, from 0 to 1, by the grey levels of a run. */
float page_ink(const struct page *page, const struct text_run *run, float x, float y);

/* The darkest ink in each of `count` columns from `left` on, over the height of a capital. */
float *page_profile(const struct page *page, const struct text_run *run, float height, int left,
                    int count);

void runs_find(PIX *grey, struct text_runs *runs);

static inline float run_base(const struct text_run *run, float x)
{
    return run->base + run->slope * (x - run->left);
}

static inline bool run_is_light(const struct text_run *run)
{
    return run->ink > run->paper;
}

/* Each gives the commonest typeface that has not been tried; false if there is none. */
bool grid_next_typeface(struct page *page, struct print_face *face);
bool grid_proportional_typeface(const struct page *page, struct print_face *face);

/* The run's own pitch, if it may be in that typeface; or 0. */
float grid_pitch_of(const struct text_run *run, const struct print_face *face);

/* Cuts all the print that may be in the typeface, from top to bottom. Sets its leading. */
void rows_cut(const struct page *page, struct print_face *face, struct arena *arena,
              struct cell_rows *rows);

/* Takes the cell's picture afresh, from where it now stands. */
void cell_sample(const struct page *page, const struct print_face *face, struct cell *cell);

#endif
