#include "common/zx80/cassette.h"

#include "common/media/media.h"
#include "common/zx80/memory.h"

/* In T-states. */
#define LEAD_IN (5 * ZX80_CLOCK_HZ)
#define LEAD_OUT (ZX80_CLOCK_HZ / 2)

#define WAV_RATE 44100

static unsigned pulses_for(struct bytes bytes, size_t bit)
{
    return (bytes.data[bit / 8] << bit % 8 & 0x80) != 0 ? ZX80_PULSES_FOR_1 : ZX80_PULSES_FOR_0;
}

uint64_t zx80_cassette_duration(struct bytes bytes)
{
    uint64_t duration = LEAD_IN;
    for (size_t bit = 0; bit < bytes.len * 8; bit++)
        duration += pulses_for(bytes, bit) * 2 * ZX80_HALF_PULSE + ZX80_BIT_GAP;
    return duration;
}

void zx80_cassette_write(struct bytes bytes, struct buf *file)
{
    struct wav wav;
    wav_start(&wav, file, WAV_RATE, 8);
    wav_add_level(&wav, 0, LEAD_IN, ZX80_CLOCK_HZ);
    for (size_t bit = 0; bit < bytes.len * 8; bit++) {
        for (unsigned pulse = pulses_for(bytes, bit); pulse > 0; pulse--) {
            wav_add_level(&wav, WAV_TAPE_LEVEL, ZX80_HALF_PULSE, ZX80_CLOCK_HZ);
            wav_add_level(&wav, -WAV_TAPE_LEVEL, ZX80_HALF_PULSE, ZX80_CLOCK_HZ);
        }
        wav_add_level(&wav, 0, ZX80_BIT_GAP, ZX80_CLOCK_HZ);
    }
    wav_add_level(&wav, 0, LEAD_OUT, ZX80_CLOCK_HZ);
    wav_finish(&wav);
}
