/*
 * Reads a run of bits from a waveform, in three steps.
 *
 *   1. Each cycle, from one edge to the next but one, is a 0 or a 1 by its length, or neither. The
 *      speed follows the tape as it drifts.
 *   2. Decks bend square pulses in many ways, so the shapes of a 0 and a 1 are learnt from the run
 *      itself. A cycle is clear if it has its shape, at any loudness that stands out of the noise.
 *   3. A streak of clear cycles is taken as it is, less its first and last, which damage next to
 *      them may have changed. What lies between two streaks is a gap, whose possible readings are
 *      listed by the first half of this file.
 *
 * On the Spectrum a 0 lasts about 14 samples and a 1 about 27. So cycles of 14 13 27 14 41 27 14 14
 * 28 are 0 0 1, a gap, and 0 0 1. The gap is the 14, 41 and 27, and holds any bits that fill 82.
 */
#include <math.h>

#include "common/sound/bits.h"

#define MOST_POINTS 32

/* How far flutter may take the speed from that of the bits nearby. */
#define SPEED_ERROR 0.04

/* What a 0 or a 1 looks like on this tape, at evenly spaced points. */
struct bit_shape {
    int count, first_pulse; /* of points, and of those in the first pulse */
    double length;          /* in samples, at the right speed */
    double level[MOST_POINTS];
};

/* A damaged stretch, and what the clear bits round it tell of the signal. */
struct bit_gap {
    const struct waveform *waveform;
    const struct bit_shape *shapes;
    double edge_error;
    double start, end;
    double stretch, gain; /* of the bits on either side, compared with the shapes */
    double slack;         /* how loud damage itself may be */
    double noise;         /* how far an undamaged point usually is from its shape */
};

static double point_time(const struct bit_shape *shape, int point, double start, double length)
{
    return start + (point + 0.5) * length / shape->count;
}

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

#define MOST_BITS 63
#define MOST_READINGS 2048

/* A point that is this many times the noise out of bounds costs 1, and none costs more. */
#define OUTLIER 5.0
#define MARGIN 0.7   /* by which a reading must be worse than three times the best */
#define HEADROOM 1.4 /* how much louder than its shape a point may be */

/* After the last clear bit, a few more may be damaged or lost in the silence. */
#define TAIL_BITS 24
#define TAIL_UNHEARD 4
#define TAIL_STEPS MOST_READINGS
#define UNHEARD_PENALTY 0.9
#define HEARD 0.45   /* the part of a first pulse's height that shows that a bit is there */
#define CONTRAST 0.6 /* or the part of the step between its two pulses */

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
        double heard = waveform_at(gap->waveform, point_time(shape, i, start, length));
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
struct gap_grid {
    int total[2];
    double cost[MOST_BITS + 1][MOST_BITS + 1][2]; /* of the next bit, after so many 0s and 1s */
    double rest[MOST_BITS + 1][MOST_BITS + 1];    /* the least cost from there to the end */
};

/* False if so many bits do not fit the gap's length. */
static bool fill_grid(struct gap_grid *grid, const struct bit_gap *gap, int zeros, int ones)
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
struct gap_search {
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

static bool is_full(const struct gap_search *search)
{
    return search->run->readings.count - search->first > MOST_READINGS;
}

static void walk_grid(struct gap_search *search, const struct gap_grid *grid, int zeros, int ones,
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

static void finish_search(struct gap_search *search, double best)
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

/* Appends to the run's readings those that fill the gap, best first; none if they are too many. */
static void fill_gap(const struct bit_gap *gap, struct bit_run *run)
{
    int most = (int)(((gap->end - gap->start) * (1 + SPEED_ERROR) + gap->edge_error) /
                     (gap->shapes[0].length * gap->stretch));
    if (most > MOST_BITS)
        return;
    struct gap_search search = { gap, run, run->readings.count, 0, 0 };
    struct gap_grid *grid = memory_resize(NULL, sizeof *grid);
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
                 waveform_at(gap->waveform, point_time(shape, i, start, length));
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
            level * waveform_at(gap->waveform, point_time(shape, i, start, length));
        wanted[2 * i / pulse] += level * level * gap->gain;
    }
    return (heard[0] > wanted[0] * HEARD && heard[1] > wanted[1] * HEARD) ||
           has_contrast(gap, bit, start, length);
}

static void walk_tail(struct gap_search *search, double start, struct bit_reading so_far,
                      int unheard)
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

/* The same after the last clear bit, where `end` is not known. One reading is always empty. */
static void fill_tail(const struct bit_gap *gap, struct bit_run *run)
{
    /* The empty reading always costs nothing, so allow the others for one click. */
    struct gap_search search = { gap, run, run->readings.count, worst_allowed(1), 0 };
    walk_tail(&search, gap->start, (struct bit_reading){ 0 }, 0);
    if (search.steps > TAIL_STEPS)
        run->readings.count = search.first + 1;
    finish_search(&search, 0);
}

/* Reading the clear bits, and finding the gaps between them. */

/* As parts of a bit's length. The Spectrum's pilot tone is 27% longer than its 1. */
#define LENGTH_ERROR 0.2
#define MOST_DRIFT 0.25
#define DRIFT_RATE 0.04

/* How far any point of a clear cycle may be from its shape, as a part of the shape's height. */
#define SHAPE_ERROR 0.6
#define ABOVE_NOISE 4.0

/* Noise makes a few likely cycles in a row now and then, but hardly this many. */
#define SHORTEST_STREAK 4
#define SURE_STREAK 8
#define CLOSE_BEHIND 32 /* in lengths of a 0 */

#define NEIGHBOURS 12
#define MEASURED_CYCLES 4096
#define NOT_A_BIT (-1)

struct bit_cycle {
    double start;
    float length, stretch, gain;
    int bit;
    bool is_clear;
};

struct run_reader {
    const struct waveform *waveform;
    const struct bit_code *code;
    VEC(struct bit_cycle) cycles;
    struct bit_shape shapes[2];
    double height, noise;
    struct bit_run run;
    bool is_lost;
};

static int bit_of_length(const struct bit_code *code, double length)
{
    for (int bit = 0; bit < 2; bit++) {
        if (fabs(length - code->length[bit]) <= LENGTH_ERROR * code->length[bit])
            return bit;
    }
    return NOT_A_BIT;
}

/* How badly the cycles from `edges` on fit a speed: 0 for perfect bits, and 1 for none at all. */
static double misfit(const struct bit_code *code, const double *edges, size_t count, double stretch)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++, edges += 2) {
        double length = (edges[2] - edges[0]) / stretch;
        double low = (edges[2] - edges[1]) / stretch;
        int bit = bit_of_length(code, length);
        if (bit == NOT_A_BIT) {
            sum += 1;
            continue;
        }
        double error = fabs(length - code->length[bit]) + fabs(low - code->low[bit]) / 2;
        sum += MIN(error / (LENGTH_ERROR * code->length[bit]), 1);
    }
    return sum / (double)count;
}

bool bit_run_find(const struct waveform *waveform, const struct bit_code *code, size_t end,
                  size_t step, struct run_start *start)
{
    enum {
        CYCLES = 32,
        FASTEST = 72, /* in percent of a bit's length */
        SLOWEST = 135
    };
    const double *edges = waveform->edges.items;
    size_t first = start->edge;
    for (size_t edge = first; edge + 2 * CYCLES < end; edge += 8 + (step == 1)) {
        double mean = (edges[edge + 2 * CYCLES] - edges[edge]) / CYCLES;
        if (mean < code->length[0] * FASTEST / 100 || mean > code->length[1] * SLOWEST / 100)
            continue;
        double best = 1;
        for (int percent = FASTEST; percent <= SLOWEST; percent += 3) {
            double error = misfit(code, edges + edge, CYCLES, percent / 100.0);
            if (error < best) {
                best = error;
                start->stretch = percent / 100.0;
            }
        }
        if (best > 0.4)
            continue;
        /* The run may have begun a little earlier, with damage that hid it from this test. */
        size_t back = waveform_edge_from(waveform, edges[edge] - LONGEST_GAP / 2);
        while (edge >= MAX(first, back) + 2)
            edge -= 2;
        start->edge = edge;
        start->time = -1;
        return true;
    }
    return false;
}

static void collect_cycles(struct run_reader *r, struct run_start start)
{
    const double *edges = r->waveform->edges.items;
    double stretch = start.stretch;
    double last_sure = start.edge < r->waveform->edges.count ? edges[start.edge] : 0;
    size_t streak = 0;
    for (size_t edge = start.edge; edge + 2 < r->waveform->edges.count; edge += 2) {
        double length = edges[edge + 2] - edges[edge];
        int bit = bit_of_length(r->code, length / stretch);
        if (bit == NOT_A_BIT && edges[edge + 2] - last_sure > 2 * LONGEST_GAP)
            break;
        VEC_PUSH(&r->cycles,
                 (struct bit_cycle){ edges[edge], (float)length, (float)stretch, .bit = bit });
        streak = bit != NOT_A_BIT ? streak + 1 : 0;
        if (streak < SURE_STREAK)
            continue;
        last_sure = edges[edge + 2];
        stretch += (length / r->code->length[bit] - stretch) * DRIFT_RATE;
        stretch =
            MAX(MIN(stretch, start.stretch * (1 + MOST_DRIFT)), start.stretch * (1 - MOST_DRIFT));
    }
}

static double point_of(const struct run_reader *r, const struct bit_cycle *cycle, int point)
{
    return waveform_at(r->waveform,
                       point_time(&r->shapes[cycle->bit], point, cycle->start, cycle->length));
}

/* Learning looks only at cycles deep in a streak of likely ones, and at no more than it needs. */
static bool is_example(const struct run_reader *r, size_t index)
{
    if (index % (r->cycles.count / MEASURED_CYCLES + 1) != 0 || index < SHORTEST_STREAK ||
        index + SHORTEST_STREAK >= r->cycles.count)
        return false;
    for (size_t i = index - SHORTEST_STREAK; i <= index + SHORTEST_STREAK; i++) {
        if (r->cycles.items[i].bit == NOT_A_BIT)
            return false;
    }
    return true;
}

/* For a bit that the run has no example of: the other one's two pulses, stretched. */
static void borrow_shape(struct run_reader *r, int bit)
{
    struct bit_shape *shape = &r->shapes[bit];
    const struct bit_shape *other = &r->shapes[!bit];
    const struct bit_code *code = r->code;
    shape->length = other->length * code->length[bit] / code->length[!bit];
    double high = 1 - code->low[bit] / code->length[bit];
    double other_high = 1 - code->low[!bit] / code->length[!bit];
    for (int i = 0; i < shape->count; i++) {
        double at = (i + 0.5) / shape->count;
        at = at < high ? at / high * other_high : 1 - (1 - at) / (1 - high) * (1 - other_high);
        shape->level[i] = other->level[(int)(at * other->count)];
    }
}

static bool learn_shapes(struct run_reader *r)
{
    size_t examples[2] = { 0 };
    for (int bit = 0; bit < 2; bit++) {
        r->shapes[bit].first_pulse =
            (int)(r->code->points * (r->code->length[bit] - r->code->low[bit]) /
                  r->code->length[0]);
        r->shapes[bit].count =
            (int)(r->code->points * r->code->length[bit] / r->code->length[0] + 0.5);
    }
    for (size_t i = 0; i < r->cycles.count; i++) {
        const struct bit_cycle *cycle = &r->cycles.items[i];
        if (!is_example(r, i))
            continue;
        struct bit_shape *shape = &r->shapes[cycle->bit];
        examples[cycle->bit]++;
        shape->length += cycle->length / cycle->stretch;
        for (int point = 0; point < shape->count; point++)
            shape->level[point] += point_of(r, cycle, point);
    }
    for (int bit = 0; bit < 2; bit++) {
        struct bit_shape *shape = &r->shapes[bit];
        shape->length /= (double)MAX(examples[bit], 1);
        for (int point = 0; point < shape->count; point++) {
            shape->level[point] /= (double)MAX(examples[bit], 1);
            r->height = MAX(r->height, fabs(shape->level[point]));
        }
    }
    if (r->height > 0 && (examples[0] == 0 || examples[1] == 0))
        borrow_shape(r, examples[1] == 0);
    return r->height > 0;
}

/* Sets the cycle's gain, and gives the worst and the mean distance of its points from its shape. */
static double fit_shape(const struct run_reader *r, struct bit_cycle *cycle, double *mean_error)
{
    const struct bit_shape *shape = &r->shapes[cycle->bit];
    double heard[MOST_POINTS];
    double product = 0;
    double square = 1e-30;
    for (int i = 0; i < shape->count; i++) {
        heard[i] = point_of(r, cycle, i);
        product += heard[i] * shape->level[i];
        square += shape->level[i] * shape->level[i];
    }
    cycle->gain = (float)(product / square);
    double worst = 0;
    *mean_error = 0;
    for (int i = 0; i < shape->count; i++) {
        double error = fabs(heard[i] - cycle->gain * shape->level[i]);
        worst = MAX(worst, error);
        *mean_error += error / shape->count;
    }
    return worst;
}

static bool has_usual_length(const struct run_reader *r, const struct bit_cycle *cycle)
{
    double usual = r->shapes[cycle->bit].length * cycle->stretch;
    return fabs(cycle->length - usual) <= r->code->edge_error + SPEED_ERROR * usual;
}

static void mark_clear_cycles(struct run_reader *r)
{
    double error;
    size_t examples = 0;
    for (size_t i = 0; i < r->cycles.count; i++) {
        if (is_example(r, i)) {
            fit_shape(r, &r->cycles.items[i], &error);
            r->noise += error;
            examples++;
        }
    }
    /* Fitting the gain and the edges hides some of the noise, and a mean understates its spread. */
    r->noise *= 1.6 / (double)examples;
    double quietest = MIN(ABOVE_NOISE * r->noise / r->height, 0.4);
    for (size_t i = 0; i < r->cycles.count; i++) {
        struct bit_cycle *cycle = &r->cycles.items[i];
        cycle->is_clear = cycle->bit != NOT_A_BIT && has_usual_length(r, cycle) &&
                          fit_shape(r, cycle, &error) <= SHAPE_ERROR * r->height * cycle->gain &&
                          cycle->gain >= quietest;
    }
}

/* The gap from cycle `first` up to cycle `next`. Its speed and gain are those of its neighbours. */
static struct bit_gap gap_between(const struct run_reader *r, size_t first, size_t next)
{
    double heard = 0;
    double usual = 0;
    double gain = 0;
    size_t count = 0;
    for (size_t i = first - MIN(first, NEIGHBOURS); i < MIN(next + NEIGHBOURS, r->cycles.count);
         i++) {
        const struct bit_cycle *cycle = &r->cycles.items[i];
        if (!cycle->is_clear || (i >= first && i < next))
            continue;
        heard += cycle->length;
        usual += r->shapes[cycle->bit].length;
        gain += cycle->gain;
        count++;
    }
    gain /= (double)count;
    return (struct bit_gap){ r->waveform,
                             r->shapes,
                             r->code->edge_error,
                             .start = r->run.end,
                             .stretch = heard / usual,
                             .gain = gain,
                             .noise = r->noise,
                             .slack = r->code->distortion * r->height * gain };
}

/* Takes the readings from `first` on as the run's next bits: sure ones, if there is only one. */
static void add_readings(struct run_reader *r, size_t first)
{
    struct bit_run *run = &r->run;
    size_t count = run->readings.count - first;
    if (count != 1) {
        VEC_PUSH(&run->doubts, (struct bit_doubt){ run->end, run->sure.len, first, count });
        r->is_lost = r->is_lost || count == 0;
        return;
    }
    struct bit_reading only = run->readings.items[--run->readings.count];
    while (only.count-- > 0)
        buf_add_byte(&run->sure, only.bits >> only.count & 1);
}

static void add_gap(struct run_reader *r, size_t first, size_t next)
{
    struct bit_gap gap = gap_between(r, first, next);
    size_t first_reading = r->run.readings.count;
    gap.end = r->cycles.items[next].start;
    if (r->run.gap_count++ == 0)
        r->run.first_gap_at = r->run.sure.len;
    /* Once bits are lost, nothing after them can be placed, and the search is wasted. */
    if (!r->is_lost)
        fill_gap(&gap, &r->run);
    add_readings(r, first_reading);
}

static void add_clear(struct run_reader *r, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct bit_cycle *cycle = &r->cycles.items[i];
        buf_add_byte(&r->run.sure, (unsigned)cycle->bit);
        r->run.clear_time += cycle->length;
        r->run.clear_count++;
        r->run.end = cycle->start + cycle->length;
    }
}

/* Finds the next streak of at least SHORTEST_STREAK clear cycles, at or after `*end`. */
static bool next_streak(const struct run_reader *r, size_t *first, size_t *end)
{
    for (size_t i = *end, start = i; i <= r->cycles.count; i++) {
        if (i < r->cycles.count && r->cycles.items[i].is_clear)
            continue;
        if (i - start >= SHORTEST_STREAK) {
            *first = start;
            *end = i;
            return true;
        }
        start = i + 1;
    }
    return false;
}

/* The run ends with its last long streak of clear cycles, or a short one close behind that. */
static void drop_what_follows(struct run_reader *r)
{
    size_t kept = 0;
    for (size_t first, end = 0; next_streak(r, &first, &end);) {
        const struct bit_cycle *cycles = r->cycles.items;
        double gap = kept > 0 ? cycles[first].start - cycles[kept - 1].start : 0;
        if (gap > LONGEST_GAP)
            break;
        if (kept == 0 && end - first < SURE_STREAK)
            continue;
        if (end - first >= SURE_STREAK || gap < CLOSE_BEHIND * r->code->length[0])
            kept = end;
    }
    r->cycles.count = kept;
}

static void read_streaks(struct run_reader *r, double start)
{
    struct bit_run *run = &r->run;
    size_t taken = 0;
    for (size_t first, end = 0; next_streak(r, &first, &end);) {
        bool is_first = run->clear_count == 0;
        if (is_first) {
            run->start = run->end = start >= 0 ? start : r->cycles.items[first].start;
            run->starts_clear =
                fabs(r->cycles.items[first].start - run->start) < r->shapes[0].length / 4;
        }
        if (!is_first || !run->starts_clear)
            add_gap(r, taken, ++first);
        taken = end < r->cycles.count ? end - 1 : end;
        add_clear(r, first, taken);
    }
    if (run->clear_count > 0) {
        struct bit_gap tail = gap_between(r, taken, taken);
        size_t first_reading = run->readings.count;
        fill_tail(&tail, run);
        add_readings(r, first_reading);
    }
}

struct bit_run bit_run_read(const struct waveform *waveform, const struct bit_code *code,
                            struct run_start start)
{
    struct run_reader r = { .waveform = waveform, .code = code };
    collect_cycles(&r, start);
    if (learn_shapes(&r)) {
        mark_clear_cycles(&r);
        drop_what_follows(&r);
        read_streaks(&r, start.time);
    }
    VEC_FREE(&r.cycles);
    return r.run;
}

void bit_run_free(struct bit_run *run)
{
    buf_free(&run->sure);
    VEC_FREE(&run->doubts);
    VEC_FREE(&run->readings);
}
