#include "player/machines/atari/mixer.h"

#define AVERAGE_UNIT 256
#define AVERAGE_SAMPLES 512

void mixer_start(struct mixer *mixer, bool on, uint64_t time)
{
    if (!mixer->on)
        mixer->time = time;
    mixer->on = on;
    mixer->sound.count = 0;
}

static void add_sample(struct mixer *mixer, int32_t level)
{
    struct sound *sound = &mixer->sound;

    mixer->average += (level * AVERAGE_UNIT - mixer->average) / AVERAGE_SAMPLES;
    if (sound->count < COUNT_OF(sound->samples))
        sound->samples[sound->count++] = (int16_t)(level - mixer->average / AVERAGE_UNIT);
}

/* Each sample is the mean of its cycles, which keeps most of the ultrasound out. */
void mixer_set_level(struct mixer *mixer, uint64_t time, int32_t level)
{
    uint64_t left = time > mixer->time ? (time - mixer->time) * SOUND_RATE : 0;
    uint32_t rest = mixer->clock_hz - mixer->elapsed;

    if (left >= rest) {
        add_sample(mixer, (int32_t)((mixer->sum + (int64_t)rest * mixer->level) / mixer->clock_hz));
        for (left -= rest; left >= mixer->clock_hz; left -= mixer->clock_hz)
            add_sample(mixer, mixer->level);
        mixer->sum = mixer->elapsed = 0;
    }
    mixer->sum += (int64_t)left * mixer->level;
    mixer->elapsed += (uint32_t)left;
    mixer->time = MAX(time, mixer->time);
    mixer->level = level;
}
