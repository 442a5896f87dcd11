#include "player/machines/spectrum/hardware/ay.h"

#include "common/base/util.h"

enum {
    REGISTER_NOISE = 6,
    REGISTER_VOLUME = 8,
    REGISTER_ENVELOPE = 11,
    REGISTER_SHAPE = 13,
    VOLUME_BY_ENVELOPE = 0x10,
    SHAPE_HOLD = 1,
    SHAPE_ALTERNATE = 2,
    SHAPE_ATTACK = 4,
    SHAPE_CONTINUE = 8,
    RAMP = 16,
    SHORTEST_AUDIBLE_PERIOD = 6,
};

void ay_write(struct ay *ay, uint8_t value)
{
    static const uint8_t masks[AY_REGISTER_COUNT] = { 0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F,
                                                      0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF,
                                                      0xFF, 0x0F, 0xFF, 0xFF };
    ay->registers[ay->selected] = value & masks[ay->selected];
    if (ay->selected == REGISTER_SHAPE)
        ay->envelope_ticks = ay->envelope_step = 0;
}

static unsigned period_at(const struct ay *ay, unsigned low_register)
{
    return MAX(get_le16(ay->registers + low_register), 1U);
}

static bool envelope_repeats(const struct ay *ay)
{
    return (ay->registers[REGISTER_SHAPE] & (SHAPE_CONTINUE | SHAPE_HOLD)) == SHAPE_CONTINUE;
}

static unsigned envelope_volume(const struct ay *ay)
{
    uint8_t shape = ay->registers[REGISTER_SHAPE];
    unsigned ramp = ay->envelope_step / RAMP, step = ay->envelope_step % RAMP;
    bool attack = shape & SHAPE_ATTACK, alternate = shape & SHAPE_ALTERNATE;
    if (ramp > 0 && !envelope_repeats(ay))
        return shape & SHAPE_CONTINUE && attack != alternate ? RAMP - 1 : 0;
    return attack != (alternate && ramp == 1) ? step : RAMP - 1 - step;
}

static unsigned volume(const struct ay *ay, unsigned channel)
{
    uint8_t setting = ay->registers[REGISTER_VOLUME + channel];
    return setting & VOLUME_BY_ENVELOPE ? envelope_volume(ay) : setting;
}

void ay_skip(struct ay *ay, uint32_t ticks)
{
    uint32_t period = 2 * period_at(ay, REGISTER_ENVELOPE);
    ay->envelope_ticks += ticks;
    if (ay->envelope_ticks < period)
        return;
    uint32_t step = ay->envelope_step + ay->envelope_ticks / period;
    ay->envelope_ticks %= period;
    ay->envelope_step = step < RAMP ? step : RAMP + (step - RAMP) % (2 * RAMP);
}

static void tick_noise(struct ay *ay)
{
    if (++ay->noise_ticks < 2 * MAX(ay->registers[REGISTER_NOISE], 1))
        return;
    ay->noise_ticks = 0;
    ay->noise = ay->noise >> 1 | (~(ay->noise ^ ay->noise >> 3) & 1) << 16;
}

unsigned ay_tick(struct ay *ay)
{
    /* Steps of 3 dB. */
    static const uint16_t levels[RAMP] = { 0,   32,  45,  64,   91,   128,  181,  256,
                                           362, 512, 724, 1024, 1448, 2048, 2896, AY_LOUDEST };
    uint8_t mixer = ay->registers[AY_MIXER];
    unsigned sum = 0;
    ay_skip(ay, 1);
    tick_noise(ay);
    for (unsigned channel = 0; channel < AY_CHANNELS; channel++) {
        if (++ay->tone_ticks[channel] >= period_at(ay, 2 * channel)) {
            ay->tone_ticks[channel] = 0;
            ay->tones ^= 1 << channel;
        }
        bool tone = (ay->tones | mixer) >> channel & 1;
        bool noise = (~ay->noise | mixer >> (AY_CHANNELS + channel)) & 1;
        if (tone && noise)
            sum += levels[volume(ay, channel)];
    }
    return sum;
}

bool ay_is_audible(const struct ay *ay)
{
    uint8_t enabled = ~ay->registers[AY_MIXER];
    for (unsigned channel = 0; channel < AY_CHANNELS; channel++) {
        bool tone = enabled >> channel & 1 && period_at(ay, 2 * channel) >= SHORTEST_AUDIBLE_PERIOD;
        bool noise = enabled >> (AY_CHANNELS + channel) & 1;
        bool buzzes =
            ay->registers[REGISTER_VOLUME + channel] & VOLUME_BY_ENVELOPE && envelope_repeats(ay);
        if (buzzes || ((tone || noise) && volume(ay, channel) > 0))
            return true;
    }
    return false;
}
