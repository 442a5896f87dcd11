/*
 * Cuts the print of one typeface into cells.
 *
 * A run holds only the marks that look like letters. So each run, the longest first, grows along
 * its baseline until it meets a wide gap, and thus takes in punctuation, graphics and whatever else
 * stands there. A row with no letters, such as a last quote, is found from the row above it.
 */
#include "scanlist/layout/page.h"

#include <math.h>

#define INKED 0.4F      /* the least ink that is surely not paper */
#define CLEAR_MASS 3.0F /* more than a speck has */
#define HOME_LEVEL 9    /* of the heights at which a baseline is tried */
#define LEVELS (2 * HOME_LEVEL + 1)
#define MOST_CELLS 12000 /* a page of small print has half as many */

struct cutter {
    const struct page *page;
    const struct print_face *face;
    struct arena *arena;
    struct cell_rows *rows;
    size_t cells;
};

static struct cell cell_at(const struct cutter *cutter, const struct text_run *run, float x,
                           float width)
{
    /* A short run's slope says little about what lies far beyond it. */
    float reach = (run->right - run->left) / 2;
    float near = MIN(MAX(x, run->left - reach), run->right + reach);
    struct cell cell = { .x = x,
                         .base = run_base(run, near),
                         .width = width,
                         .paper = run->paper,
                         .full_ink = run->ink };
    cell.teaches =
        cutter->face->pitch == 0 || (run->marks > 0 && run->election == cutter->face->election &&
                                     x > run->left && x < run->right);
    cell_sample(cutter->page, cutter->face, &cell);
    return cell;
}

static bool is_covered(const struct cutter *cutter, float x, float base)
{
    for (size_t i = 0; i < cutter->rows->count; i++) {
        const struct text_run *run = &cutter->rows->items[i].run;
        if (x > run->left && x < run->right &&
            fabsf(run_base(run, x) - base) < 0.85F * cutter->face->height)
            return true;
    }
    return false;
}

static void add_row(struct cutter *cutter, struct text_run run, const struct cell *cells,
                    size_t count)
{
    for (; count > 0 && cells[0].kind == CELL_BLANK; count--)
        cells++;
    while (count > 0 && cells[count - 1].kind == CELL_BLANK)
        count--;
    if (count == 0)
        return;
    run.left = cells[0].x - cells[0].width / 2;
    run.right = cells[count - 1].x + cells[count - 1].width / 2;
    run.base = cells[0].base;
    run.slope = (cells[count - 1].base - run.base) / (run.right - run.left);
    struct cell *kept = arena_copy(cutter->arena, cells, count * sizeof *cells);
    VEC_PUSH(cutter->rows, (struct cell_row){ run, kept, count });
    cutter->cells += count;
}

/* Fixed pitch */

/*
 * The middle of the cell nearest to `x`, by the phase of the ink's wave. The cells close by count
 * most, since paper stretches and a page curls.
 */
static float find_middle(const struct text_run *run, const float *profile, float pitch, float x)
{
    int count = (int)(run->right - run->left) + 2 * (int)pitch;
    float left = floorf(run->left) - floorf(pitch) + 0.5F, cosines = 0, sines = 0;
    float centre = MIN(MAX(x, run->left), run->right);
    for (int i = 0; i < count; i++) {
        float at = left + (float)i, weight = 1 - fabsf(at - centre) / (12 * pitch);
        if (weight <= 0 || at < run->left - 1 || at > run->right + 1)
            continue;
        float angle = 2 * (float)M_PI * (at - x) / pitch;
        cosines += weight * profile[i] * cosf(angle);
        sines += weight * profile[i] * sinf(angle);
    }
    return x + atan2f(sines, cosines) / (2 * (float)M_PI) * pitch;
}

/* How well a cell's ink would end at a baseline this much lower, and start a capital above it. */
static float edge_score(const struct cutter *cutter, const struct text_run *run,
                        const struct cell *cell, float lower)
{
    float height = cutter->face->height, step = 0.08F * height, base = cell->base + lower,
          score = 0;
    for (int i = -3; i <= 3 && cell->kind == CELL_GLYPH && !cell->is_rule && !cell->is_inverse;
         i++) {
        float x = cell->x + (float)i * cell->width / 8;
        score += page_ink(cutter->page, run, x, base - step) -
                 page_ink(cutter->page, run, x, base + step) +
                 0.6F * (page_ink(cutter->page, run, x, base - height + step) -
                         page_ink(cutter->page, run, x, base - height - step));
    }
    return score;
}

/* The run's baseline came from a part of the row, and tails may have misled it. */
static void level_cells(const struct cutter *cutter, const struct text_run *run, struct cell *cells,
                        size_t count)
{
    float(*scores)[LEVELS] = memory_alloc((count + 1) * sizeof *scores),
    step = 0.03F * cutter->face->height;
    for (size_t i = 0; i < count; i++) {
        for (int level = 0; level < LEVELS; level++)
            scores[i][level] =
                edge_score(cutter, run, &cells[i], step * (float)(level - HOME_LEVEL));
    }
    for (size_t i = 0; i < count; i++) {
        float most = -INFINITY, lower = 0;
        for (int level = 0; level < LEVELS; level++) {
            float sum = (run->marks > 0 ? -0.3F : -0.8F) * (float)abs(level - HOME_LEVEL);
            for (size_t j = i - MIN(i, 14); j < MIN(i + 15, count); j++)
                sum += scores[j][level];
            lower = sum > most ? step * (float)(level - HOME_LEVEL) : lower;
            most = MAX(most, sum);
        }
        cells[i].base += lower;
    }
    free(scores);
}

/* Cuts both ways from the cell at `start`. Without a profile, the grid is taken to be even. */
static void cut_on_grid(struct cutter *cutter, const struct text_run *run, const float *profile,
                        float pitch, float start)
{
    VEC(struct cell) cells = { 0 };
    /* Prose must not grow along a rule, or across a darker ground, and so cover a line. */
    bool may_be_prose = run->marks > 0 && run->election != cutter->face->election;
    for (int way = -1; way <= 1; way += 2) {
        float x = way < 0 ? start - pitch : start;
        for (int blanks = 0, drawn = 0;
             blanks < 2 && drawn < 3 && !is_covered(cutter, x, run_base(run, x));) {
            struct cell cell = cell_at(cutter, run, x, pitch);
            VEC_PUSH(&cells, cell);
            blanks = cell.kind == CELL_BLANK ? blanks + 1 : 0;
            drawn = may_be_prose && (cell.is_rule || cell.is_inverse || cell.kind == CELL_BLOCK)
                        ? drawn + 1
                        : 0;
            x += (float)way * pitch;
            float drift = profile != NULL ? find_middle(run, profile, pitch, x) - x : 0;
            x += MIN(MAX(drift, -0.1F * pitch), 0.1F * pitch);
        }
        for (size_t i = 0; way < 0 && i < cells.count / 2; i++) {
            struct cell swapped = cells.items[i];
            cells.items[i] = cells.items[cells.count - 1 - i];
            cells.items[cells.count - 1 - i] = swapped;
        }
    }
    level_cells(cutter, run, cells.items, cells.count);
    add_row(cutter, *run, cells.items, cells.count);
    VEC_FREE(&cells);
}

/* A gap may have ended the cutting short of the run's end, so it starts again wherever ink is left.
 */
static void cut_fixed_run(struct cutter *cutter, const struct text_run *run, float pitch)
{
    int margin = (int)pitch, width = (int)(run->right - run->left);
    float *profile = page_profile(cutter->page, run, cutter->face->height, (int)run->left - margin,
                                  width + 2 * margin);
    for (int i = margin / 2; i < width; i += margin / 2) {
        float x = run->left + (float)i;
        if (profile[margin + i] < INKED || is_covered(cutter, x, run_base(run, x)))
            continue;
        x = find_middle(run, profile, pitch, x);
        if (!is_covered(cutter, x, run_base(run, x)))
            cut_on_grid(cutter, run, profile, pitch, x);
    }
    free(profile);
}

/* Proportional type */

/* Ink between two columns of paper. */
struct ink_span {
    float left, right;
};

/* The ink in a column, between two heights above the baseline, as a share of a capital's height. */
static float column_ink(const struct cutter *cutter, const struct text_run *run, float x, float low,
                        float high)
{
    float height = cutter->face->height, base = run_base(run, MIN(MAX(x, run->left), run->right)),
          sum = 0;
    for (int y = (int)(low * height); y < (int)(high * height); y++)
        sum += MAX(0, page_ink(cutter->page, run, x + 0.5F, base - (float)y - 0.5F) - INKED);
    return sum / height / (1 - INKED);
}

static bool has_ink(const struct cutter *cutter, const struct text_run *run, float x)
{
    return column_ink(cutter, run, x, -0.2F, 1) > 0.02F;
}

static bool is_high_mark(const struct cutter *cutter, const struct text_run *run,
                         struct ink_span span)
{
    float low = 0;
    for (int i = 0; i < (int)(span.right - span.left); i++)
        low += column_ink(cutter, run, span.left + (float)i, 0, 0.45F);
    return low < 0.1F && span.right - span.left < 0.35F * cutter->face->height;
}

/* The span that starts at `left`. Letters that touch are parted where least ink joins them. */
static struct ink_span next_span(const struct cutter *cutter, const struct text_run *run,
                                 float left)
{
    float height = cutter->face->height, least = INFINITY;
    struct ink_span span = { left, left + 1 };
    while (span.right < left + 4 * height && has_ink(cutter, run, span.right))
        span.right++;
    float width = span.right - left;
    for (int i = (int)(0.3F * height);
         width > 0.85F * height && i < (int)MIN(width - 0.25F * height, 1.3F * height); i++) {
        float ink = column_ink(cutter, run, left + (float)i, -0.2F, 1);
        float beside = MIN(column_ink(cutter, run, left + (float)i - 0.15F * height, -0.2F, 1),
                           column_ink(cutter, run, left + (float)i + 0.15F * height, -0.2F, 1));
        if (ink < least && (width > 1.45F * height || (ink < 0.09F && ink < beside / 2))) {
            least = ink;
            span.right = left + (float)i;
        }
    }
    return span;
}

/* The first column with ink, going one way from `x`; or -1 after a wide gap. */
static float find_ink(const struct cutter *cutter, const struct text_run *run, float x, float way)
{
    for (int i = 0; i < (int)(2 * cutter->face->height); i++) {
        float at = x + way * (float)i;
        if (has_ink(cutter, run, at))
            return is_covered(cutter, at, run_base(run, at)) ? -1 : at;
    }
    return -1;
}

static void cut_proportional_run(struct cutter *cutter, const struct text_run *run)
{
    VEC(struct cell) cells = { 0 };
    float height = cutter->face->height, x = find_ink(cutter, run, run->left, 1), end = -1;
    for (float before; x >= 0 && (before = find_ink(cutter, run, x - 1, -1)) >= 0;)
        x = before;
    while (x >= 0) {
        struct ink_span span = next_span(cutter, run, x);
        float next = find_ink(cutter, run, span.right, 1), gap = end >= 0 ? (x - end) / height : 0;
        if (next >= 0 && next - span.right < 0.22F * height && is_high_mark(cutter, run, span) &&
            is_high_mark(cutter, run, next_span(cutter, run, next)))
            span.right = next_span(cutter, run, next).right; /* the second stroke of a quote */
        if (gap > 0.2F)
            VEC_PUSH(&cells, (struct cell){ CELL_GAP, x - gap * height / 2, run_base(run, x),
                                            .mass = 35 * (gap - 0.33F) });
        VEC_PUSH(&cells,
                 cell_at(cutter, run, (span.left + span.right) / 2, span.right - span.left));
        end = span.right;
        x = find_ink(cutter, run, end, 1);
    }
    add_row(cutter, *run, cells.items, cells.count);
    VEC_FREE(&cells);
}

/* The whole page */

static int compare_lengths(const void *a, const void *b)
{
    const struct text_run *first = a, *second = b;
    float longer = (second->right - second->left) - (first->right - first->left);
    return longer != 0 ? (longer > 0 ? 1 : -1)
                       : (first->base > second->base) - (first->base < second->base);
}

static int compare_places(const void *a, const void *b)
{
    const struct text_run *first = a, *second = b;
    return first->base != second->base
               ? (first->base > second->base ? 1 : -1)
               : (first->left > second->left) - (first->left < second->left);
}

static float find_leading(const struct cell_rows *rows, const struct print_face *face)
{
    VEC(float) gaps = { 0 };
    for (size_t i = 0; i < rows->count; i++) {
        const struct text_run *upper = &rows->items[i].run;
        float least = 4 * face->height;
        for (size_t j = 0; j < rows->count && rows->items[i].count >= 6; j++) {
            const struct text_run *lower = &rows->items[j].run;
            float gap = lower->base - run_base(upper, lower->left);
            if (gap > face->height && lower->left < upper->right && lower->right > upper->left)
                least = MIN(least, gap);
        }
        if (least < 4 * face->height)
            VEC_PUSH(&gaps, least);
    }
    float leading = gaps.count > 0 ? quantile(gaps.items, gaps.count, 0.4F) : 2 * face->height;
    VEC_FREE(&gaps);
    return leading;
}

/* The furthest end of the nearby rows that are surely in the typeface and start where this does; or
 * 0. */
static float column_right(const struct cutter *cutter, const struct text_run *run)
{
    float right = 0;
    for (size_t i = 0; i < cutter->rows->count; i++) {
        const struct text_run *other = &cutter->rows->items[i].run;
        if (other->election == cutter->face->election && other->marks > 0 &&
            fabsf(other->left - run->left) < 5 * cutter->face->pitch &&
            fabsf(other->base - run->base) < 8 * cutter->face->leading)
            right = MAX(right, other->right);
    }
    return right;
}

/* Looks on the grid of each long row for ink that no run has led to: beside it, and below it. */
static void cut_leftovers(struct cutter *cutter)
{
    for (size_t i = 0; i < cutter->rows->count && cutter->cells < MOST_CELLS; i++) {
        const struct cell_row row = cutter->rows->items[i];
        float pitch = row.cells[0].width;
        /* Only a screen's rows, which are crowded, have graphics that lead on to more. */
        bool leads_on = cutter->face->pitch > 0 && (typeface_is_crowded(cutter->face) ||
                                                    (row.run.marks > 0 && row.count >= 8));
        for (int below = 0; below < 2 && leads_on; below++) {
            struct text_run run = row.run;
            run.base += (float)below * cutter->face->leading;

            run.marks = 0;
            int columns = (int)((column_right(cutter, &row.run) - row.run.left) / pitch + 0.5F);
            for (int column = -4; column < columns && columns > 0; column++) {
                int nearest = MIN(MAX(column, 0), (int)row.count - 1);
                float x = row.cells[nearest].x + (float)(column - nearest) * pitch;
                if (!is_covered(cutter, x, run_base(&run, x)) &&
                    cell_at(cutter, &run, x, pitch).mass > CLEAR_MASS)
                    cut_on_grid(cutter, &run, NULL, pitch, x);
            }
        }
    }
}

static void cut_runs(struct cutter *cutter, const struct text_run *runs, size_t count,
                     bool are_voters)
{
    for (size_t i = 0; i < count && cutter->cells < MOST_CELLS; i++) {
        if ((runs[i].election == cutter->face->election) != are_voters)
            continue;
        float pitch = cutter->face->pitch > 0 ? grid_pitch_of(&runs[i], cutter->face) : 0;
        if (cutter->face->pitch == 0)
            cut_proportional_run(cutter, &runs[i]);
        else if (pitch > 0)
            cut_fixed_run(cutter, &runs[i], pitch);
    }
}

void rows_cut(const struct page *page, struct print_face *face, struct arena *arena,
              struct cell_rows *rows)
{
    struct cutter cutter = { page, face, arena, rows, 0 };
    struct text_runs runs = { 0 };
    for (size_t i = 0; i < page->runs.count; i++) {
        const struct text_run *run = &page->runs.items[i];
        if (!run->is_read && run_is_light(run) == face->is_light &&
            run->height > (run->marks > 1 ? 0.6F : 0.88F) * face->height &&
            run->height < 1.25F * face->height)
            VEC_PUSH(&runs, *run);
    }
    if (runs.count > 0)
        qsort(runs.items, runs.count, sizeof *runs.items, compare_lengths);
    size_t long_runs = 0;
    while (long_runs < runs.count &&
           runs.items[long_runs].right - runs.items[long_runs].left > 6 * face->height)
        long_runs++;
    cut_runs(&cutter, runs.items, runs.count, true);
    cut_runs(&cutter, runs.items, long_runs, false);
    face->leading = find_leading(rows, face);
    /* On a screen, the grid of a long row is a better guide than a few marks are. */
    if (typeface_is_crowded(face))
        cut_leftovers(&cutter);
    cut_runs(&cutter, runs.items + long_runs, runs.count - long_runs, false);
    VEC_FREE(&runs);
    face->leading = find_leading(rows, face);
    cut_leftovers(&cutter);
    for (size_t i = 0; i < rows->count; i++) { /* again, now that the leading is known */
        for (size_t j = 0; j < rows->items[i].count && face->pitch > 0; j++)
            cell_sample(page, face, &rows->items[i].cells[j]);
    }
    if (rows->count > 0)
        qsort(rows->items, rows->count, sizeof *rows->items, compare_places);
}
