#include "common/zx80/cassette.h"

#include <string.h>

#include "common/media/wav.h"

/* In T-states. */
#define HALF_PULSE 486U
#define BIT_GAP 4370U
#define LEAD_IN (5 * ZX80_CLOCK_HZ)
#define LEAD_OUT (ZX80_CLOCK_HZ / 2)
#define END_OF_BURST (BIT_GAP / 2)
#define END_OF_RUN (BIT_GAP * 8)

#define PULSES_FOR_0 4
#define PULSES_FOR_1 9
#define SAMPLE_RATE 44100

static unsigned pulses_for(struct bytes bytes, size_t bit)
{
    return (bytes.data[bit / 8] << bit % 8 & 0x80) != 0 ? PULSES_FOR_1 : PULSES_FOR_0;
}

uint64_t zx80_cassette_duration(struct bytes bytes)
{
    uint64_t duration = LEAD_IN;
    for (size_t bit = 0; bit < bytes.len * 8; bit++)
        duration += pulses_for(bytes, bit) * 2 * HALF_PULSE + BIT_GAP;
    return duration;
}

void zx80_cassette_write(struct bytes bytes, struct buf *file)
{
    struct wav wav;
    wav_start(&wav, file, SAMPLE_RATE, 8);
    wav_add_level(&wav, 0, LEAD_IN, ZX80_CLOCK_HZ);
    for (size_t bit = 0; bit < bytes.len * 8; bit++) {
        for (unsigned pulse = pulses_for(bytes, bit); pulse > 0; pulse--) {
            wav_add_level(&wav, WAV_TAPE_LEVEL, HALF_PULSE, ZX80_CLOCK_HZ);
            wav_add_level(&wav, -WAV_TAPE_LEVEL, HALF_PULSE, ZX80_CLOCK_HZ);
        }
        wav_add_level(&wav, 0, BIT_GAP, ZX80_CLOCK_HZ);
    }
    wav_add_level(&wav, 0, LEAD_OUT, ZX80_CLOCK_HZ);
    wav_finish(&wav);
}

bool zx80_cassette_is_wav(struct bytes file)
{
    return file.len >= 12 && memcmp(file.data, "RIFF", 4) == 0 &&
           memcmp(file.data + 8, "WAVE", 4) == 0;
}

struct recording {
    struct bytes samples;
    unsigned rate, sample_size, frame_size;
};

static uint32_t get_le32(const uint8_t *p)
{
    return get_le16(p) | (uint32_t)get_le16(p + 2) << 16;
}

static bool find_recording(struct bytes file, struct recording *recording)
{
    enum {
        PCM = 1,
        EXTENSIBLE = 0xFFFE,
        LOWEST_RATE = 8000
    };
    *recording = (struct recording){ 0 };
    for (size_t at = 12; at + 8 <= file.len;) {
        const uint8_t *body = file.data + at + 8;
        size_t size = MIN(get_le32(body - 4), file.len - at - 8);
        if (memcmp(body - 8, "data", 4) == 0) {
            recording->samples = (struct bytes){ body, size };
        } else if (memcmp(body - 8, "fmt ", 4) == 0 && size >= 16 &&
                   (get_le16(body) == PCM || get_le16(body) == EXTENSIBLE)) {
            recording->rate = get_le32(body + 4);
            recording->frame_size = get_le16(body + 12);
            recording->sample_size = get_le16(body + 14) / 8U;
        }
        at += 8 + size + size % 2;
    }
    return recording->rate >= LOWEST_RATE && recording->sample_size > 0 &&
           recording->frame_size >= recording->sample_size;
}

/* The top eight bits of the first channel, from 0 to 255. */
static unsigned sample_at(const struct recording *recording, size_t index)
{
    uint8_t top =
        recording->samples.data[index * recording->frame_size + recording->sample_size - 1];
    return recording->sample_size == 1 ? top : top ^ 0x80U;
}

/* A pulse is a swing well away from the resting level, to the side that swings further. */
static void find_edges(const struct recording *recording, struct zx80_signal *signal)
{
    size_t count = recording->samples.len / recording->frame_size;
    size_t tally[256] = { 0 };
    for (size_t i = 0; i < count; i++)
        tally[sample_at(recording, i)]++;
    int rest = 0;
    int lowest = 255;
    int highest = 0;
    for (int level = 0; level < 256; level++) {
        rest = tally[level] > tally[rest] ? level : rest;
        lowest = tally[level] > 0 ? MIN(lowest, level) : lowest;
        highest = tally[level] > 0 ? level : highest;
    }
    int swing = rest - lowest > (highest - rest) * 3 / 2 ? lowest - rest : highest - rest;
    for (size_t i = 0; swing != 0 && i < count; i++) {
        int percent = ((int)sample_at(recording, i) - rest) * 100 / swing;
        bool is_high = signal->count % 2 == 1;
        if (is_high ? percent < 25 : percent > 40)
            VEC_PUSH(signal, (uint64_t)i * ZX80_CLOCK_HZ / recording->rate);
    }
}

bool zx80_cassette_hear(const char *name, struct bytes file, struct zx80_signal *signal,
                        struct diag *diag)
{
    struct recording recording;
    if (!find_recording(file, &recording)) {
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "this WAV file is damaged, or is not integer PCM of 8000 Hz or more");
        return false;
    }
    find_edges(&recording, signal);
    return true;
}

void zx80_cassette_decode(const struct zx80_signal *signal, struct buf *bytes)
{
    struct buf run = { 0 };
    size_t start = bytes->len;
    unsigned pulses = 0;
    unsigned bits = 1; /* below a marker that shifts out with the eighth */
    for (size_t rise = 0; rise < signal->count; rise += 2) {
        uint64_t gap =
            rise + 2 < signal->count ? signal->items[rise + 2] - signal->items[rise] : UINT64_MAX;
        pulses++;
        if (gap < END_OF_BURST)
            continue;
        /* One stray pulse, such as the click before the first bit, is no bit. */
        if (pulses > 1)
            bits = bits << 1 | (pulses > (PULSES_FOR_0 + PULSES_FOR_1) / 2);
        pulses = 0;
        if (bits > 0xFF) {
            buf_add_byte(&run, bits);
            bits = 1;
        }
        if (gap < END_OF_RUN)
            continue;
        if (run.len > bytes->len - start) {
            bytes->len = start;
            buf_add(bytes, run.data, run.len);
        }
        run.len = 0;
        bits = 1;
    }
    buf_free(&run);
}

bool zx80_cassette_unwrap(const char *name, struct bytes file, struct buf *bytes, struct diag *diag)
{
    if (!zx80_cassette_is_wav(file)) {
        buf_add(bytes, file.data, file.len);
        return true;
    }
    struct zx80_signal signal = { 0 };
    bool ok = zx80_cassette_hear(name, file, &signal, diag);
    zx80_cassette_decode(&signal, bytes);
    VEC_FREE(&signal);
    return ok;
}
