#include "tests/unit/common/worn_tape.h"

#include <math.h>

#include "common/media/media.h"

#define RATE 44100
#define HEADER_SIZE 44
#define TURN 6.283185307

/* In samples. The Spectrum's pilot pulses have 27, and its longest bits 22. */
#define LONGEST_DATA_PULSE 24

struct tape {
    uint64_t random;
    VEC(double) samples;
    VEC(size_t) data; /* where pulses of data end */
};

static double between(struct tape *t, double low, double high)
{
    t->random += 0x9E3779B97F4A7C15U;
    uint64_t mixed = (t->random ^ t->random >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * (double)((mixed ^ mixed >> 31) >> 11) / 0x1p53;
}

static double hiss(struct tape *t)
{
    double radius = sqrt(-2 * log(between(t, 1e-12, 1)));
    return radius * sin(between(t, 0, TURN));
}

unsigned wear_of_seed(uint32_t seed)
{
    struct tape t = { .random = ~(uint64_t)seed };
    return (unsigned)between(&t, 0, 1 << WEAR_KINDS);
}

static void play(struct tape *t, struct bytes clean, bool drifts)
{
    double speed = drifts ? between(t, 0.9, 1.1) : 1;
    double wow = drifts ? between(t, 0, 0.03) : 0;
    double wow_step = between(t, 0.5, 6) * TURN / RATE;
    size_t pulse_start = HEADER_SIZE;
    for (double at = HEADER_SIZE; at + 2 < (double)clean.len;) {
        const uint8_t *pair = clean.data + (size_t)at;
        if (pair[0] != pair[1] && (size_t)at > pulse_start) {
            if ((size_t)at - pulse_start <= LONGEST_DATA_PULSE)
                VEC_PUSH(&t->data, t->samples.count);
            pulse_start = (size_t)at;
        }
        VEC_PUSH(&t->samples, (pair[0] + (pair[1] - pair[0]) * (at - floor(at)) - 128) / 117);
        at += speed * (1 + wow * sin(wow_step * (double)t->samples.count));
    }
}

static void dull(struct tape *t)
{
    double treble = 1 - exp(-TURN * between(t, 3000, 8000) / RATE);
    double bass = 1 - exp(-TURN * between(t, 20, 600) / RATE);
    double fast = 0;
    double slow = 0;
    for (size_t i = 0; i < t->samples.count; i++) {
        fast += (t->samples.items[i] - fast) * treble;
        slow += (fast - slow) * bass;
        t->samples.items[i] = fast - slow;
    }
}

static void fade(struct tape *t)
{
    double depth = between(t, 0.1, 0.35);
    double step = between(t, 0.2, 5) * TURN / RATE;
    for (size_t i = 0; i < t->samples.count; i++)
        t->samples.items[i] *= 1 - depth * (1 + sin(step * (double)i));
}

/* Scales a stretch of the data, and adds a level to it. */
static void spoil(struct tape *t, double longest_ms, double gain, double level)
{
    size_t start = t->data.items[(size_t)between(t, 0, (double)t->data.count)];
    size_t end = start + 1 + (size_t)(between(t, 0.1, 1) * longest_ms * RATE / 1000);
    for (size_t i = start; i < MIN(end, t->samples.count); i++)
        t->samples.items[i] = t->samples.items[i] * gain + level;
}

static void add_hum(struct tape *t)
{
    double level = between(t, 0.1, 2);
    double offset = between(t, -1, 1);
    double step = (between(t, 0, 1) < 0.5 ? 50 : 60) * TURN / RATE;
    for (size_t i = 0; i < t->samples.count; i++)
        t->samples.items[i] +=
            offset + level * (sin(step * (double)i) + sin(3 * step * (double)i) / 5);
}

static void write_wav(struct tape *t, unsigned wear, struct buf *worn)
{
    double peak = 0;
    for (size_t i = 0; i < t->samples.count; i++)
        peak = fmax(peak, fabs(t->samples.items[i]));
    double scale = 30000 / peak * ((wear & WEAR_QUIET) != 0 ? pow(10, between(t, -2, -0.5)) : 1);
    scale *= between(t, 0, 1) < 0.5 ? 1 : -1;
    unsigned channels = (wear & WEAR_CHANNEL) != 0 ? 2 : 1;
    unsigned used = (unsigned)between(t, 0, channels);
    struct wav wav;
    wav_start(&wav, worn, RATE * channels, 16);
    for (size_t i = 0; i < t->samples.count * channels; i++) {
        int16_t sample = (int16_t)lrint(
            scale * (i % channels == used ? t->samples.items[i / channels] : hiss(t) / 30));
        wav_add_samples(&wav, &sample, 1);
    }
    wav_finish(&wav);
    uint8_t *header = worn->data + wav.start;
    put_le16(header + 22, channels);
    put_le16(header + 24, RATE);
    put_le16(header + 26, 0);
    put_le16(header + 32, 2 * channels);
}

void wear_tape(struct bytes clean, unsigned wear, uint32_t seed, struct buf *worn)
{
    struct tape t = { .random = seed };
    play(&t, clean, (wear & WEAR_DRIFT) != 0);
    if ((wear & WEAR_DULL) != 0)
        dull(&t);
    if ((wear & WEAR_FADE) != 0)
        fade(&t);
    for (int left = (wear & WEAR_DROPOUT) != 0 ? (int)between(&t, 1, 4) : 0; left > 0; left--)
        spoil(&t, 3, fmax(between(&t, -0.2, 0.3), 0), 0);
    for (int left = (wear & WEAR_CLICKS) != 0 ? (int)between(&t, 1, 11) : 0; left > 0; left--)
        spoil(&t, 0.3, 1, between(&t, -10, 10));
    if ((wear & WEAR_HUM) != 0)
        add_hum(&t);
    double hiss_level = pow(10, between(&t, -1.5, -0.5));
    for (size_t i = 0; (wear & WEAR_HISS) != 0 && i < t.samples.count; i++)
        t.samples.items[i] += hiss_level * hiss(&t);
    write_wav(&t, wear, worn);
    VEC_FREE(&t.samples);
    VEC_FREE(&t.data);
}
