#include "common/zx80/cassette.h"

#include "common/media/wav.h"
#include "common/zx80/ear.h"
#include "common/zx80/memory.h"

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

/* Takes the ear from a low level to the next, and returns when the pulse between them started. */
static uint64_t pass_pulse(struct zx80_ear *ear)
{
    uint64_t rise = ear->edge;
    for (unsigned edges = 0; edges < 2 && ear->edge != ZX80_NO_EDGE; edges++)
        zx80_ear_pass_edge(ear);
    return rise;
}

/* Appends the longest unbroken run of bytes. */
static void decode(struct zx80_ear *ear, struct buf *bytes)
{
    struct buf run = { 0 };
    size_t start = bytes->len;
    unsigned pulses = 0;
    unsigned bits = 1; /* below a marker that shifts out with the eighth */
    while (ear->edge != ZX80_NO_EDGE) {
        uint64_t rise = pass_pulse(ear);
        uint64_t gap = ear->edge - rise;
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
    if (!zx80_is_wav(file)) {
        buf_add(bytes, file.data, file.len);
        return true;
    }
    struct zx80_ear ear;
    size_t start = bytes->len;
    if (!zx80_ear_open(&ear, name, file, diag))
        return false;
    decode(&ear, bytes);
    if (bytes->len == start)
        diag_file_error(diag, STATUS_BAD_INPUT, name,
                        "no ZX80 tape can be heard in this WAV file's first channel");
    return bytes->len > start;
}
