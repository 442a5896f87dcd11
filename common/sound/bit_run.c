/*
 * A run is read in three steps.
 *
 *   1. Each cycle, from one edge to the next but one, is a 0 or a 1 by its length, or neither. The
 *      speed follows the tape as it drifts.
 *   2. Decks bend square pulses in many ways, so the shapes of a 0 and a 1 are learnt from the run
 *      itself. A cycle is clear if it has its shape, at any loudness that stands out of the noise.
 *   3. Clear cycles in a row are taken as they are, less the first and the last, which damage next
 *      to them may have changed. What lies between such rows is a gap (bit_gap.c).
 */
#include "common/sound/bits.h"

#include <math.h>

#include "common/sound/bit_gap.h"

/* As parts of a bit's length. The Spectrum's pilot tone is 27% longer than its 1. */
#define LENGTH_ERROR 0.2
#define MOST_DRIFT 0.25
#define DRIFT_RATE 0.04

/* How far any point of a clear cycle may be from its shape, as a part of the shape's height. */
#define SHAPE_ERROR 0.6
#define ABOVE_NOISE 4.0

/* Noise makes a few likely cycles in a row now and then, but hardly this many. */
#define SHORTEST_ROW 4
#define SURE_ROW 8
#define CLOSE_BEHIND 32 /* in lengths of a 0 */

#define NEIGHBOURS 12
#define MEASURED_CYCLES 4096
#define NOT_A_BIT (-1)

struct cycle {
    double start;
    float length, stretch, gain;
    int bit;
    bool is_clear;
};

struct reader {
    const struct waveform *waveform;
    const struct bit_code *code;
    VEC(struct cycle) cycles;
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

static void collect_cycles(struct reader *r, struct run_start start)
{
    const double *edges = r->waveform->edges.items;
    double stretch = start.stretch;
    double last_sure = start.edge < r->waveform->edges.count ? edges[start.edge] : 0;
    size_t row = 0;
    for (size_t edge = start.edge; edge + 2 < r->waveform->edges.count; edge += 2) {
        double length = edges[edge + 2] - edges[edge];
        int bit = bit_of_length(r->code, length / stretch);
        if (bit == NOT_A_BIT && edges[edge + 2] - last_sure > 2 * LONGEST_GAP)
            break;
        VEC_PUSH(&r->cycles,
                 (struct cycle){ edges[edge], (float)length, (float)stretch, .bit = bit });
        row = bit != NOT_A_BIT ? row + 1 : 0;
        if (row < SURE_ROW)
            continue;
        last_sure = edges[edge + 2];
        stretch += (length / r->code->length[bit] - stretch) * DRIFT_RATE;
        stretch =
            MAX(MIN(stretch, start.stretch * (1 + MOST_DRIFT)), start.stretch * (1 - MOST_DRIFT));
    }
}

static double point_of(const struct reader *r, const struct cycle *cycle, int point)
{
    return waveform_at(r->waveform,
                       bit_point_time(&r->shapes[cycle->bit], point, cycle->start, cycle->length));
}

/* Learning looks only at cycles deep in a row of likely ones, and at no more than it needs. */
static bool is_example(const struct reader *r, size_t index)
{
    if (index % (r->cycles.count / MEASURED_CYCLES + 1) != 0 || index < SHORTEST_ROW ||
        index + SHORTEST_ROW >= r->cycles.count)
        return false;
    for (size_t i = index - SHORTEST_ROW; i <= index + SHORTEST_ROW; i++) {
        if (r->cycles.items[i].bit == NOT_A_BIT)
            return false;
    }
    return true;
}

/* For a bit that the run has no example of: the other one's two pulses, stretched. */
static void borrow_shape(struct reader *r, int bit)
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

static bool learn_shapes(struct reader *r)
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
        const struct cycle *cycle = &r->cycles.items[i];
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

/* Sets the cycle's gain, and returns how far its points are from its shape: at most, and on
 * average. */
static double fit_shape(const struct reader *r, struct cycle *cycle, double *mean_error)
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

static bool has_usual_length(const struct reader *r, const struct cycle *cycle)
{
    double usual = r->shapes[cycle->bit].length * cycle->stretch;
    return fabs(cycle->length - usual) <= r->code->edge_error + SPEED_ERROR * usual;
}

static void mark_clear_cycles(struct reader *r)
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
        struct cycle *cycle = &r->cycles.items[i];
        cycle->is_clear = cycle->bit != NOT_A_BIT && has_usual_length(r, cycle) &&
                          fit_shape(r, cycle, &error) <= SHAPE_ERROR * r->height * cycle->gain &&
                          cycle->gain >= quietest;
    }
}

/* A gap from the start of cycle `first` to that of cycle `next`, measured by the cycles round it.
 */
static struct bit_gap gap_between(const struct reader *r, size_t first, size_t next)
{
    double heard = 0;
    double usual = 0;
    double gain = 0;
    size_t count = 0;
    for (size_t i = first - MIN(first, NEIGHBOURS); i < MIN(next + NEIGHBOURS, r->cycles.count);
         i++) {
        const struct cycle *cycle = &r->cycles.items[i];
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
static void add_readings(struct reader *r, size_t first)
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

static void add_gap(struct reader *r, size_t first, size_t next)
{
    struct bit_gap gap = gap_between(r, first, next);
    size_t first_reading = r->run.readings.count;
    gap.end = r->cycles.items[next].start;
    if (r->run.gap_count++ == 0)
        r->run.first_gap_at = r->run.sure.len;
    /* Once bits are lost, nothing after them can be placed, and the search is wasted. */
    if (!r->is_lost)
        bit_gap_fill(&gap, &r->run);
    add_readings(r, first_reading);
}

static void add_clear(struct reader *r, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        const struct cycle *cycle = &r->cycles.items[i];
        buf_add_byte(&r->run.sure, (unsigned)cycle->bit);
        r->run.clear_time += cycle->length;
        r->run.clear_count++;
        r->run.end = cycle->start + cycle->length;
    }
}

/* Finds the next row of at least `shortest` clear cycles, at or after `*end`. */
static bool next_row(const struct reader *r, size_t shortest, size_t *first, size_t *end)
{
    for (size_t i = *end, start = i; i <= r->cycles.count; i++) {
        if (i < r->cycles.count && r->cycles.items[i].is_clear)
            continue;
        if (i - start >= shortest) {
            *first = start;
            *end = i;
            return true;
        }
        start = i + 1;
    }
    return false;
}

/* Drops what follows the run's last row, which is a sure one or close behind one. */
static void drop_what_follows(struct reader *r)
{
    size_t kept = 0;
    for (size_t first, end = 0; next_row(r, SHORTEST_ROW, &first, &end);) {
        const struct cycle *cycles = r->cycles.items;
        double gap = kept > 0 ? cycles[first].start - cycles[kept - 1].start : 0;
        if (gap > LONGEST_GAP)
            break;
        if (kept == 0 && end - first < SURE_ROW)
            continue;
        if (end - first >= SURE_ROW || gap < CLOSE_BEHIND * r->code->length[0])
            kept = end;
    }
    r->cycles.count = kept;
}

static void read_rows(struct reader *r, double start)
{
    struct bit_run *run = &r->run;
    size_t taken = 0;
    for (size_t first, end = 0; next_row(r, SHORTEST_ROW, &first, &end);) {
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
        bit_gap_fill_tail(&tail, run);
        add_readings(r, first_reading);
    }
}

struct bit_run bit_run_read(const struct waveform *waveform, const struct bit_code *code,
                            struct run_start start)
{
    struct reader r = { .waveform = waveform, .code = code };
    collect_cycles(&r, start);
    if (learn_shapes(&r)) {
        mark_clear_cycles(&r);
        drop_what_follows(&r);
        read_rows(&r, start.time);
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
