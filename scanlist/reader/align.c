/*
 * Moves the cells of a row to where they best fit the font. The grid places them only roughly,
 * since paper stretches, strips were pasted askew, and symbols beside a row disturb its rhythm.
 *
 * Each cell is tried in a few places against every character. One cell alone might then slide onto
 * half of its neighbour, so the cheapest path through the row is taken, where it costs something
 * to move otherwise than the cell before.
 */
#include "scanlist/reader/lines.h"

#include <math.h>

#define PLACES_ACROSS 5
#define PLACES 15
#define HOME (PLACES / 2)
#define STRIDE 1.8F   /* between places, in pixels of a patch */
#define GOOD_FIT 1.8F /* so good that no other place need be tried */
#define WORST_FIT 5.0F
#define STEP_COST 0.45F

static int place_column(int place)
{
    return place % PLACES_ACROSS - PLACES_ACROSS / 2;
}

static int place_row(int place)
{
    return place / PLACES_ACROSS - 1;
}

static void move_cell(const struct print *print, struct cell *cell, float right, float down)
{
    cell->x += right * print_pitch(print) / PATCH_WIDTH;
    cell->base += down * print->face.height / PATCH_CAPITAL;
    cell_sample(print->page, &print->face, cell);
}

/* The last fraction of a pixel. */
static void slide(const struct print *print, const struct patch_model *model, struct cell *cell)
{
    float right = patch_offset(model, cell->patch, 0), down = patch_offset(model, cell->patch, 1);
    move_cell(print, cell, MIN(MAX(right, -1), 1), MIN(MAX(down, -1), 1));
}

static void weigh_places(const struct print *print, struct font *font, const struct cell *cell,
                         float *costs)
{
    const struct patch_model *model = NULL;
    if (cell->kind != CELL_GLYPH || cell->is_rule)
        return;
    float home = font_nearest(font, cell, &model);
    for (int place = 0; place < PLACES; place++) {
        float misfit = place == HOME ? home : WORST_FIT;
        if (place != HOME && home > GOOD_FIT) {
            struct cell moved = *cell;
            move_cell(print, &moved, STRIDE * (float)place_column(place),
                      STRIDE * (float)place_row(place));
            misfit = moved.kind == CELL_GLYPH ? font_nearest(font, &moved, &model) : WORST_FIT;
        }
        costs[place] = logf(MIN(MAX(misfit, 1), WORST_FIT));
    }
}

static float step_cost(int from, int to)
{
    return STEP_COST * (float)(abs(place_column(from) - place_column(to)) +
                               abs(place_row(from) - place_row(to)));
}

static int cheapest_before(const float *costs, int next, float weight)
{
    int best = HOME;
    for (int place = 0; place < PLACES; place++) {
        if (costs[place] + weight * step_cost(place, next) <
            costs[best] + weight * step_cost(best, next))
            best = place;
    }
    return best;
}

static void settle_cell(const struct print *print, struct font *font, struct cell *cell, int place)
{
    const struct patch_model *model = NULL;
    if (place != HOME)
        move_cell(print, cell, STRIDE * (float)place_column(place),
                  STRIDE * (float)place_row(place));
    if (cell->kind == CELL_GLYPH && font_nearest(font, cell, &model) < WORST_FIT)
        slide(print, model, cell);
}

void align_row(const struct print *print, struct font *font, struct cell_row *row)
{
    float(*costs)[PLACES] = memory_alloc(row->count * sizeof *costs);
    for (size_t i = 0; i < row->count; i++) {
        weigh_places(print, font, &row->cells[i], costs[i]);
        for (int place = 0; place < PLACES; place++) {
            int before = i > 0 ? cheapest_before(costs[i - 1], place, 1) : place;
            costs[i][place] += 0.1F * step_cost(HOME, place) +
                               (i > 0 ? costs[i - 1][before] + step_cost(before, place) : 0);
        }
    }
    int place = HOME;
    for (size_t i = row->count; i-- > 0;) {
        place = cheapest_before(costs[i], place, i + 1 < row->count ? 1 : 0);
        if (row->cells[i].width > 0)
            settle_cell(print, font, &row->cells[i], place);
    }
    free(costs);
}

/* What seemed stray may be a character that is out of place. */
static uint8_t likeliest_character(const struct cell *cell)
{
    int best = '!';
    for (int label = best; label < LABEL_COUNT; label++)
        best = cell->ink[label] + MIN(cell->context[label], 10) <
                       cell->ink[best] + MIN(cell->context[best], 10)
                   ? label
                   : best;
    return cell_is_character(cell) ? cell->label : (uint8_t)best;
}

void align_cell(const struct print *print, struct font *font, struct cell *cell)
{
    struct patch_model model;
    if (cell->kind != CELL_GLYPH || cell->is_rule ||
        !font_fellows(font, cell, likeliest_character(cell), &model))
        return;
    /* If it fits badly everywhere, the label is in question and is no guide. */
    float least = fminf(patch_distance(&model, cell->patch), WORST_FIT * font_noise(font, cell));
    const struct cell start = *cell;
    for (int place = 0; place < PLACES; place++) {
        if (place != HOME && start.misfit > 0 && start.misfit < GOOD_FIT)
            continue;
        struct cell moved = start;
        if (place != HOME)
            move_cell(print, &moved, (float)place_column(place), STRIDE * (float)place_row(place));
        slide(print, &model, &moved);
        float distance = patch_distance(&model, moved.patch);
        if (moved.kind == CELL_GLYPH && distance < least) {
            least = distance;
            *cell = moved;
        }
    }
}
