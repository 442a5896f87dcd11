/* POKEY's voices. Nothing here may change what a program can read. */
#include "player/machines/atari/pokey_parts.h"

#define VOLUME_STEP 400
#define SPEAKER_LEVEL 5000

/* A pure tone with a shorter period than this is over 20 kHz. */
#define SHORTEST_AUDIBLE_PERIOD 45

static void update_level(struct pokey *pokey, uint64_t time)
{
    unsigned filtered =
        (pokey->audctl & AUDCTL_FILTER_1 ? 1 : 0) | (pokey->audctl & AUDCTL_FILTER_2);
    unsigned high = pokey->outputs ^ (pokey->filters & filtered);
    int32_t level = pokey->speaker ? SPEAKER_LEVEL : 0;

    if (!pokey->mixer.on)
        return;
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++) {
        uint8_t audc = pokey->timers[channel].audc;

        if ((audc & AUDC_VOLUME_ONLY) || (high & 1U << channel))
            level += (audc & AUDC_VOLUME) * VOLUME_STEP;
    }
    if (level != pokey->mixer.level)
        mixer_set_level(&pokey->mixer, time, level);
}

static bool plays_waves(const struct pokey_timer *timer)
{
    return (timer->audc & AUDC_VOLUME) && !(timer->audc & AUDC_VOLUME_ONLY);
}

unsigned pokey_heard_channels(const struct pokey *pokey)
{
    unsigned channels = 0;

    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++)
        channels |= (unsigned)plays_waves(&pokey->timers[channel]) << channel;
    if ((channels & 1) && (pokey->audctl & AUDCTL_FILTER_1))
        channels |= 1 << 2;
    if ((channels & 2) && (pokey->audctl & AUDCTL_FILTER_2))
        channels |= 1 << 3;
    return channels;
}

/* The noise reaches each channel a cycle after the one before. */
static bool noise_bit(const struct pokey *pokey, enum noise_generator which, unsigned channel,
                      uint64_t time)
{
    return !pokey_is_running(pokey) ||
           (pokey_noise(pokey, which, time + POKEY_CHANNELS - channel) & 1);
}

void pokey_sound_tick(struct pokey *pokey, unsigned channel, uint64_t time)
{
    uint8_t audc = pokey->timers[channel].audc;
    unsigned bit = 1U << channel;

    if ((audc & AUDC_NO_NOISE_5) || noise_bit(pokey, NOISE_5, channel, time)) {
        enum noise_generator hiss = pokey->audctl & AUDCTL_SHORT_NOISE ? NOISE_9 : NOISE_17;
        bool high = audc & AUDC_PURE
                        ? !(pokey->outputs & bit)
                        : noise_bit(pokey, audc & AUDC_NOISE_4 ? NOISE_4 : hiss, channel, time);

        pokey->outputs = (uint8_t)((pokey->outputs & ~bit) | (high ? bit : 0));
    }

    /* The last two channels sample the first two, and a filter passes only the difference. */
    pokey->filters = (uint8_t)((pokey->filters & ~(bit >> 2)) | (pokey->outputs & bit >> 2));
    update_level(pokey, time);
}

void pokey_sound_restart(struct pokey *pokey, uint64_t time)
{
    pokey->outputs = 0x3;
    update_level(pokey, time);
}

static bool is_audible(const struct pokey *pokey, unsigned channel)
{
    const struct pokey_timer *timer = &pokey->timers[channel];
    uint32_t period = plays_waves(timer) ? pokey_period(pokey, channel) : 0;
    bool pure = (timer->audc & AUDC_PURE) && (timer->audc & AUDC_NO_NOISE_5);

    return pure ? period >= SHORTEST_AUDIBLE_PERIOD : period != 0;
}

void pokey_write_audc(struct pokey *pokey, unsigned channel, uint8_t value, uint64_t now)
{
    uint8_t old = pokey->timers[channel].audc;

    pokey->audible |= is_audible(pokey, channel) ||
                      (((old | value) & AUDC_VOLUME_ONLY) && ((old ^ value) & AUDC_VOLUME));
    pokey->timers[channel].audc = value;
    update_level(pokey, now);
}

void pokey_set_speaker(struct pokey *pokey, bool on, uint64_t now)
{
    if (on == pokey->speaker)
        return;
    pokey_run(pokey, now);
    pokey->speaker = on;
    pokey->audible = true;
    update_level(pokey, now);
}

uint32_t pokey_tone(const struct pokey *pokey)
{
    uint32_t tone = pokey->audctl;

    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++) {
        const struct pokey_timer *timer = &pokey->timers[channel];

        if (timer->audc & AUDC_VOLUME)
            tone = tone * 65599 + (timer->audf << 8U | timer->audc);
    }
    return tone;
}

void pokey_start_frame(struct pokey *pokey, bool with_sound, uint64_t now)
{
    pokey->audible = false;
    mixer_start(&pokey->mixer, with_sound, now);
    update_level(pokey, now);
}

bool pokey_end_frame(struct pokey *pokey, uint64_t now)
{
    pokey_run(pokey, now);
    if (pokey->mixer.on)
        mixer_set_level(&pokey->mixer, now, pokey->mixer.level);
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++)
        pokey->audible |= is_audible(pokey, channel);
    return pokey->audible;
}
