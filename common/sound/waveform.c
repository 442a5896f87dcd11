/*
 * Cleans a recording and finds the edges of its pulses. Every step is made of moving averages,
 * which look as far ahead as behind and so move no edge:
 *
 *   1. Clicks are silenced or clipped, by the loudness around them, or the next step would smear
 *      them over several bits.
 *   2. Hum and any offset go, by subtracting a wide average.
 *   3. Hiss goes, by a narrow average. For bursts, that average picks out the tone.
 *   4. An edge is where the signal passes a threshold on the far side of its middle. The threshold
 *      follows the loudness, so a quiet or fading tape has the same edges as a loud one.
 *
 * With a mean loudness of 10 the threshold is 2. So 9 8 1 -1 1 -7 -9 has one edge, between the
 * second 1 and the -7: the wobble round zero makes none.
 */
#include "common/sound/bits.h"

#include <math.h>
#include <string.h>

/* The recording is filtered a piece at a time, each with more margin than the averages reach. */
#define PIECE 32768
#define MARGIN 2048
#define SPAN (PIECE + 2 * MARGIN)

#define CLICK_WIDTH 561 /* 20 ms, which a click hardly makes louder */
#define CLICK_ROUNDS 4
#define THRESHOLD 0.2F
#define QUIETEST 1e-7F /* under the last bit of 24, and over the rounding of the averages */

struct filter_buffers {
    float original[SPAN], signal[SPAN], middle[SPAN], level[SPAN], scratch[SPAN];
    float before[MARGIN]; /* the end of the last piece, as it was before filtering */
};

static void average(const float *in, float *out, int width)
{
    int half = width / 2;
    double scale = 1.0 / width;
    double sum = 0;
    for (int i = 0; i < width; i++)
        sum += in[i];
    for (int i = 0; i <= half; i++)
        out[i] = (float)(sum * scale);
    for (int i = half + 1; i < SPAN - half; i++) {
        sum += (double)in[i + half] - in[i - half - 1];
        out[i] = (float)(sum * scale);
    }
    for (int i = SPAN - half; i < SPAN; i++)
        out[i] = (float)(sum * scale);
}

/* Two averages in a row let through much less of the signal itself than one. */
static void find_hum(struct filter_buffers *w, int width)
{
    average(w->signal, w->scratch, width);
    average(w->scratch, w->middle, width);
}

static void find_level(struct filter_buffers *w, int width)
{
    for (int i = 0; i < SPAN; i++)
        w->scratch[i] = fabsf(w->signal[i] - w->middle[i]);
    average(w->scratch, w->level, width);
}

/*
 * A loud click bends the middle and the level that it is measured against, so they are found again
 * from the result until it settles. Leaves the middle of that result in `middle`.
 */
static void remove_clicks(struct filter_buffers *w, const struct sound_filter *filter)
{
    memcpy(w->original, w->signal, sizeof w->original);
    find_hum(w, filter->hum);
    for (int round = 0; round < CLICK_ROUNDS; round++) {
        find_level(w, CLICK_WIDTH);
        bool has_click = false;
        for (int i = 0; i < SPAN; i++) {
            float limit = filter->clip * w->level[i];
            float height = w->original[i] - w->middle[i];
            bool is_click = fabsf(height) > 2 * limit + QUIETEST;
            has_click |= is_click;
            limit = is_click && filter->silences_clicks ? 0 : limit;
            w->signal[i] = w->middle[i] + MAX(MIN(height, limit), -limit);
        }
        find_hum(w, filter->hum);
        if (!has_click)
            break;
    }
}

/* Multiplies by the tone in two phases, so that its loudness comes out whatever its own phase. */
static void detect_tone(struct filter_buffers *w, int width)
{
    static const float sine[8] = { 0, 0.7071F, 1, 0.7071F, 0, -0.7071F, -1, -0.7071F };
    float *phases[2] = { w->middle, w->level };
    for (int phase = 0; phase < 2; phase++) {
        for (int i = 0; i < SPAN; i++)
            w->scratch[i] = w->signal[i] * sine[(i + 2 * phase) & 7];
        average(w->scratch, phases[phase], width);
    }
    /* This is within 4% of sqrt(a * a + b * b), and spares every tool the loading of libm. */
    for (int i = 0; i < SPAN; i++) {
        float a = fabsf(phases[0][i]);
        float b = fabsf(phases[1][i]);
        w->signal[i] = 0.96F * MAX(a, b) + 0.4F * MIN(a, b);
    }
}

static void filter_piece(struct filter_buffers *w, const struct sound_filter *filter)
{
    remove_clicks(w, filter);
    for (int i = 0; i < SPAN; i++)
        w->signal[i] -= w->middle[i];
    if (filter->is_burst) {
        detect_tone(w, filter->hiss);
        average(w->signal, w->middle, filter->level);
    } else {
        average(w->signal, w->scratch, filter->hiss);
        memcpy(w->signal, w->scratch, sizeof w->signal);
        memset(w->middle, 0, sizeof w->middle);
    }
    find_level(w, filter->level);
}

/* How far sample `i` is past the threshold of the next edge. */
static float past_threshold(const struct filter_buffers *w, size_t i, bool is_high)
{
    float height = w->signal[i] - w->middle[i];
    return (is_high ? -height : height) - THRESHOLD * w->level[i] - QUIETEST;
}

static void find_edges(struct waveform *waveform, const struct filter_buffers *w, size_t start,
                       size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bool is_high = waveform->edges.count % 2 != 0;
        float past = past_threshold(w, MARGIN + i, is_high);
        if (past <= 0)
            continue;
        float before = MIN(past_threshold(w, MARGIN + i - 1, is_high), 0);
        VEC_PUSH(&waveform->edges, (double)(start + i) - past / (past - before));
    }
}

struct waveform waveform_make(struct samples samples, const struct sound_filter *filter)
{
    struct waveform waveform = { .samples = samples };
    struct filter_buffers *w = memory_alloc(sizeof *w);
    for (size_t start = 0; start < samples.count; start += PIECE) {
        size_t count = MIN(samples.count - start, PIECE + MARGIN);
        memcpy(w->signal, w->before, sizeof w->before);
        memcpy(w->signal + MARGIN, samples.items + start, count * sizeof(float));
        memset(w->signal + MARGIN + count, 0, (PIECE + MARGIN - count) * sizeof(float));
        memcpy(w->before, w->signal + PIECE, sizeof w->before);
        filter_piece(w, filter);
        count = MIN(count, PIECE);
        memcpy(samples.items + start, w->signal + MARGIN, count * sizeof(float));
        find_edges(&waveform, w, start, count);
    }
    free(w);
    return waveform;
}

void waveform_free(struct waveform *waveform)
{
    VEC_FREE(&waveform->samples);
    VEC_FREE(&waveform->edges);
}

double waveform_loudness(const struct waveform *waveform, double start, double end)
{
    size_t first = (size_t)MAX(start, 0);
    size_t last = (size_t)MAX(end, 0);
    double sum = 0;
    for (size_t i = first; i < MIN(last, waveform->samples.count); i++)
        sum += fabsf(waveform->samples.items[i]);
    return last > first ? sum / (double)(last - first) : 0;
}

size_t waveform_edge_from(const struct waveform *waveform, double time)
{
    size_t low = 0;
    for (size_t high = waveform->edges.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (waveform->edges.items[middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
