#include "player/machines/spectrum/sound.h"

#include "player/machines/spectrum/spectrum.h"

enum {
    BEEPER_LEVEL = 12000,
    AY_TICK_TIME = 16,
    EDGE_JITTER = 16,     /* T-states; contention moves the edges of a steady note */
    AVERAGE_WEIGHT = 512, /* samples; it cuts off at about 14 Hz */
};

static void add_sample(struct speaker *speaker, struct sound *sound, int32_t level)
{
    int32_t sample = level - speaker->average / AVERAGE_WEIGHT;
    speaker->average += sample;
    if (speaker->count < COUNT_OF(sound->samples))
        sound->samples[speaker->count++] = (int16_t)sample;
}

/* Each sample is the mean level over its time, which keeps high notes from aliasing badly. */
static void hold_level(struct spectrum *zx, uint32_t tstates)
{
    struct speaker *speaker = &zx->speaker;
    uint64_t level = speaker->ay_level + (zx->ula.port & ULA_SPEAKER ? BEEPER_LEVEL : 0);
    uint64_t left = (uint64_t)tstates * SOUND_RATE;
    uint32_t whole = zx->machine.clock_hz;
    while (left >= whole - speaker->phase) {
        left -= whole - speaker->phase;
        speaker->area += level * (whole - speaker->phase);
        add_sample(speaker, zx->output->sound, (int32_t)(speaker->area / whole));
        speaker->area = speaker->phase = 0;
    }
    speaker->area += level * left;
    speaker->phase += left;
}

static void play_chip(struct spectrum *zx, uint32_t now)
{
    struct speaker *speaker = &zx->speaker;
    for (uint32_t tick = speaker->time / AY_TICK_TIME + 1; tick <= now / AY_TICK_TIME; tick++) {
        hold_level(zx, tick * AY_TICK_TIME - speaker->time);
        speaker->time = tick * AY_TICK_TIME;
        speaker->ay_level = ay_tick(&speaker->ay);
    }
}

void sound_catch_up(struct spectrum *zx, uint32_t now)
{
    struct speaker *speaker = &zx->speaker;
    bool wanted = zx->output->sound != NULL;
    now = MIN(now, zx->machine.cycles_per_frame);
    if (zx->firmware == FIRMWARE_TIMEX) {
        speaker->heard |= ay_is_audible(&speaker->ay);
        if (wanted)
            play_chip(zx, now);
        else
            ay_skip(&speaker->ay, now / AY_TICK_TIME - speaker->time / AY_TICK_TIME);
    }
    if (wanted)
        hold_level(zx, now - speaker->time);
    speaker->time = now;
}

static bool is_same_width(uint64_t a, uint64_t b)
{
    return MAX(a, b) - MIN(a, b) <= EDGE_JITTER;
}

static void note_pitch(struct speaker *speaker, uint64_t time)
{
    uint64_t width = time - speaker->last_edge;
    if (is_same_width(width, speaker->last_width) && !is_same_width(width, speaker->pitch))
        speaker->pitch = width;
    speaker->last_edge = time;
    speaker->last_width = width;
}

void sound_edge(struct spectrum *zx, uint32_t now)
{
    sound_catch_up(zx, now);
    note_pitch(&zx->speaker, zx->frame_start + now);
    /* The editor's key click is not the program's sound. */
    zx->speaker.heard |= !zx->watch.editing;
}

void sound_end_frame(struct spectrum *zx)
{
    struct speaker *speaker = &zx->speaker;
    sound_catch_up(zx, zx->machine.cycles_per_frame);
    if (zx->output->sound != NULL)
        zx->output->sound->count = speaker->count;
    zx->machine.audible = speaker->heard;
    zx->machine.tone = (uint32_t)speaker->pitch;
    for (size_t i = 0; i < AY_PORT_A; i++)
        zx->machine.tone = zx->machine.tone * 257 + speaker->ay.registers[i];
    speaker->heard = false;
    speaker->time = speaker->count = 0;
}
