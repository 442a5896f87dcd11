/*
 * The tape goes on moving during a dropout, so the bits in a gap must add up to its length. Among
 * those that do, a reading counts against itself only what is heard and should not be there.
 * Silence counts for nothing, since damage can silence anything. With the ZX80's bursts:
 *
 *     heard   ####..........####....
 *     0 1     ####....##########....     fits, if the start of the 1 dropped out
 *     1 0     ##########....####....     fits, if the end of the 1 dropped out
 *
 *     heard   ####....##....####....
 *     0 1     ####....##########....     fits
 *     1 0     ##########....####....     fits no longer once tone is heard in its silence
 *
 * Clicks and noise count against the true reading too. So a reading is ruled out only if it is
 * worse than three times the best one, and by a margin.
 */
#include "common/sound/bit_gap.h"

#include <math.h>

#define MOST_BITS 63
#define MOST_READINGS 2048

/* A point that is this many times the noise out of bounds costs 1, and none costs more. */
#define OUTLIER 5.0
#define MARGIN 0.7
#define HEADROOM 1.4

#define TAIL_BITS 24
#define TAIL_UNHEARD 4
#define UNHEARD_PENALTY 0.9
#define HEARD 0.45
#define CONTRAST 0.6
#define TAIL_STEPS MOST_READINGS

/* What a bit costs if it lies here. Each point may be early or late by one. */
static double bit_cost(const struct bit_gap *gap, int bit, double start, double length)
{
    const struct bit_shape *shape = &gap->shapes[bit];
    double scale = MAX(OUTLIER * gap->noise - gap->slack, gap->slack);
    double cost = 0;
    for (int i = 0; i < shape->count; i++) {
        double before = shape->level[(i + shape->count - 1) % shape->count];
        double after = shape->level[(i + 1) % shape->count];
        double most = MAX(MAX(before, after), MAX(shape->level[i], 0)) * gap->gain * HEADROOM;
        double least = MIN(MIN(before, after), MIN(shape->level[i], 0)) * gap->gain * HEADROOM;
        double heard = waveform_at(gap->waveform, bit_point_time(shape, i, start, length));
        double excess = MAX(MAX(heard - most, least - heard) - gap->slack, 0) / scale;
        cost += MIN(excess * excess, 1);
    }
    return cost;
}

static double worst_allowed(double best)
{
    return 3 * best + MARGIN;
}

/*
 * The readings with given numbers of 0s and 1s. Where a bit starts depends only on how many of each
 * come before it, so they are the paths through a grid.
 */
struct grid {
    int total[2];
    double cost[MOST_BITS + 1][MOST_BITS + 1][2]; /* of the next bit, after so many 0s and 1s */
    double rest[MOST_BITS + 1][MOST_BITS + 1];    /* the least cost from there to the end */
};

/* False if so many bits do not fit the gap's length. */
static bool fill_grid(struct grid *grid, const struct bit_gap *gap, int zeros, int ones)
{
    double span = gap->end - gap->start;
    double length[2] = { gap->shapes[0].length * gap->stretch,
                         gap->shapes[1].length * gap->stretch };
    double sum = zeros * length[0] + ones * length[1];
    if (fabs(sum - span) > gap->edge_error + SPEED_ERROR * span)
        return false;
    for (int bit = 0; bit < 2 && sum > 0; bit++)
        length[bit] *= span / sum;
    grid->total[0] = zeros;
    grid->total[1] = ones;
    for (int i = zeros; i >= 0; i--) {
        for (int j = ones; j >= 0; j--) {
            double start = gap->start + i * length[0] + j * length[1];
            double *cost = grid->cost[i][j];
            cost[0] = i < zeros ? bit_cost(gap, 0, start, length[0]) : 0;
            cost[1] = j < ones ? bit_cost(gap, 1, start, length[1]) : 0;
            double by_zero = i < zeros ? cost[0] + grid->rest[i + 1][j] : HUGE_VAL;
            double by_one = j < ones ? cost[1] + grid->rest[i][j + 1] : HUGE_VAL;
            grid->rest[i][j] = i == zeros && j == ones ? 0 : MIN(by_zero, by_one);
        }
    }
    return true;
}

/* The readings that are being collected. Until the end, their penalties are their costs. */
struct search {
    const struct bit_gap *gap;
    struct bit_run *run;
    size_t first;
    double limit;
    unsigned steps;
};

static struct bit_reading with_bit(struct bit_reading reading, int bit, double cost)
{
    return (struct bit_reading){ reading.bits << 1 | (unsigned)bit, reading.count + 1, false,
                                 reading.penalty + cost };
}

static bool is_full(const struct search *search)
{
    return search->run->readings.count - search->first > MOST_READINGS;
}

static void walk_grid(struct search *search, const struct grid *grid, int zeros, int ones,
                      struct bit_reading so_far)
{
    if (so_far.penalty + grid->rest[zeros][ones] > search->limit || is_full(search))
        return;
    const double *cost = grid->cost[zeros][ones];
    if (zeros == grid->total[0] && ones == grid->total[1])
        VEC_PUSH(&search->run->readings, so_far);
    if (zeros < grid->total[0])
        walk_grid(search, grid, zeros + 1, ones, with_bit(so_far, 0, cost[0]));
    if (ones < grid->total[1])
        walk_grid(search, grid, zeros, ones + 1, with_bit(so_far, 1, cost[1]));
}

static int compare_readings(const void *left, const void *right)
{
    const struct bit_reading *a = left;
    const struct bit_reading *b = right;
    if (a->penalty != b->penalty)
        return a->penalty < b->penalty ? -1 : 1;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->bits > b->bits) - (a->bits < b->bits);
}

static void finish_search(struct search *search, double best)
{
    struct bit_run *run = search->run;
    if (is_full(search))
        run->readings.count = search->first;
    for (size_t i = search->first; i < run->readings.count; i++)
        run->readings.items[i].penalty =
            MAX(run->readings.items[i].penalty - best, 0) / (search->limit - best);
    if (run->readings.count > search->first)
        qsort(run->readings.items + search->first, run->readings.count - search->first,
              sizeof *run->readings.items, compare_readings);
}

void bit_gap_fill(const struct bit_gap *gap, struct bit_run *run)
{
    int most = (int)(((gap->end - gap->start) * (1 + SPEED_ERROR) + gap->edge_error) /
                     (gap->shapes[0].length * gap->stretch));
    if (most > MOST_BITS)
        return;
    struct search search = { gap, run, run->readings.count, 0, 0 };
    struct grid *grid = memory_resize(NULL, sizeof *grid);
    double best = HUGE_VAL;
    /* The first round finds the best cost, and the second the readings that come near it. */
    for (int round = 0; round < 2; round++) {
        for (int zeros = 0; zeros <= most; zeros++) {
            for (int ones = 0; zeros + ones <= most; ones++) {
                if (!fill_grid(grid, gap, zeros, ones))
                    continue;
                best = MIN(best, grid->rest[0][0]);
                if (round > 0)
                    walk_grid(&search, grid, 0, 0, (struct bit_reading){ 0 });
            }
        }
        search.limit = worst_allowed(best);
    }
    free(grid);
    finish_search(&search, best);
}

/* Whether the bit's two pulses differ as they should, whatever level they are both shifted by. */
static bool has_contrast(const struct bit_gap *gap, int bit, double start, double length)
{
    const struct bit_shape *shape = &gap->shapes[bit];
    double mean = 0;
    double heard = 0;
    double wanted = 0;
    for (int i = 0; i < shape->count; i++)
        mean += shape->level[i] / shape->count;
    for (int i = 0; i < shape->count; i++) {
        heard += (shape->level[i] - mean) *
                 waveform_at(gap->waveform, bit_point_time(shape, i, start, length));
        wanted += (shape->level[i] - mean) * shape->level[i] * gap->gain;
    }
    return heard > wanted * CONTRAST;
}

/* Whether the bit's first pulse is there, up to its end. The second may be lost in the silence. */
static bool is_heard(const struct bit_gap *gap, int bit, double start, double length)
{
    const struct bit_shape *shape = &gap->shapes[bit];
    double heard[2] = { 0 };
    double wanted[2] = { 0 };
    int pulse = shape->first_pulse;
    for (int i = 0; i < pulse; i++) {
        double level = shape->level[i];
        heard[2 * i / pulse] +=
            level * waveform_at(gap->waveform, bit_point_time(shape, i, start, length));
        wanted[2 * i / pulse] += level * level * gap->gain;
    }
    return (heard[0] > wanted[0] * HEARD && heard[1] > wanted[1] * HEARD) ||
           has_contrast(gap, bit, start, length);
}

static void walk_tail(struct search *search, double start, struct bit_reading so_far, int unheard)
{
    const struct bit_gap *gap = search->gap;
    if (so_far.penalty > search->limit || unheard > TAIL_UNHEARD || search->steps++ >= TAIL_STEPS)
        return;
    so_far.ends_unheard = unheard > 0;
    struct bit_reading reading = so_far;
    reading.penalty += unheard > 0 ? UNHEARD_PENALTY * search->limit : 0;
    VEC_PUSH(&search->run->readings, reading);
    for (int bit = 0; bit < 2 && so_far.count < TAIL_BITS; bit++) {
        double length = gap->shapes[bit].length * gap->stretch;
        walk_tail(search, start + length, with_bit(so_far, bit, bit_cost(gap, bit, start, length)),
                  is_heard(gap, bit, start, length) ? 0 : unheard + 1);
    }
}

void bit_gap_fill_tail(const struct bit_gap *gap, struct bit_run *run)
{
    /* The empty reading always costs nothing, so allow the others for one click. */
    struct search search = { gap, run, run->readings.count, worst_allowed(1), 0 };
    walk_tail(&search, gap->start, (struct bit_reading){ 0 }, 0);
    if (search.steps > TAIL_STEPS)
        run->readings.count = search.first + 1;
    finish_search(&search, 0);
}
