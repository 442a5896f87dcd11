/* The speaker: the ULA's one bit, mixed on the 2068 with its sound chip. */
#include "player/machines/spectrum/hardware/board.h"

enum {
    BEEPER_LEVEL = 12000,
    AY_TICK_TIME = 16,
    EDGE_JITTER = 16,     /* T-states; contention moves the edges of a steady note */
    AVERAGE_WEIGHT = 512, /* samples; it cuts off at about 14 Hz */
};

static void add_sample(struct spectrum_speaker *speaker, struct sound *sound, int32_t level)
{
    int32_t sample = level - speaker->average / AVERAGE_WEIGHT;
    speaker->average += sample;
    if (speaker->count < COUNT_OF(sound->samples))
        sound->samples[speaker->count++] = (int16_t)sample;
}

/* Each sample is the mean level over its time, which keeps high notes from aliasing badly. */
static void hold_level(struct spectrum_board *board, uint32_t tstates)
{
    struct spectrum_speaker *speaker = &board->speaker;
    uint64_t level = speaker->ay_level + (board->ula.port & ULA_SPEAKER ? BEEPER_LEVEL : 0);
    uint64_t left = (uint64_t)tstates * SOUND_RATE;
    uint32_t whole = board->machine.clock_hz;
    while (left >= whole - speaker->phase) {
        left -= whole - speaker->phase;
        speaker->area += level * (whole - speaker->phase);
        add_sample(speaker, board->output->sound, (int32_t)(speaker->area / whole));
        speaker->area = speaker->phase = 0;
    }
    speaker->area += level * left;
    speaker->phase += left;
}

static void play_chip(struct spectrum_board *board, uint32_t now)
{
    struct spectrum_speaker *speaker = &board->speaker;
    for (uint32_t tick = speaker->time / AY_TICK_TIME + 1; tick <= now / AY_TICK_TIME; tick++) {
        hold_level(board, tick * AY_TICK_TIME - speaker->time);
        speaker->time = tick * AY_TICK_TIME;
        speaker->ay_level = ay_tick(&speaker->ay);
    }
}

void spectrum_sound_until(struct spectrum_board *board, uint32_t now)
{
    struct spectrum_speaker *speaker = &board->speaker;
    bool wanted = board->output->sound != NULL;
    now = MIN(now, board->machine.cycles_per_frame);
    if (board->is_timex) {
        speaker->heard |= ay_is_audible(&speaker->ay);
        if (wanted)
            play_chip(board, now);
        else
            ay_skip(&speaker->ay, now / AY_TICK_TIME - speaker->time / AY_TICK_TIME);
    }
    if (wanted)
        hold_level(board, now - speaker->time);
    speaker->time = now;
}

static bool is_same_width(uint64_t a, uint64_t b)
{
    return MAX(a, b) - MIN(a, b) <= EDGE_JITTER;
}

static void note_pitch(struct spectrum_speaker *speaker, uint64_t time)
{
    uint64_t width = time - speaker->last_edge;
    if (is_same_width(width, speaker->last_width) && !is_same_width(width, speaker->pitch))
        speaker->pitch = width;
    speaker->last_edge = time;
    speaker->last_width = width;
}

void spectrum_sound_edge(struct spectrum_board *board, uint32_t now)
{
    spectrum_sound_until(board, now);
    note_pitch(&board->speaker, board->frame_start + now);
}

void spectrum_sound_end_frame(struct spectrum_board *board)
{
    struct spectrum_speaker *speaker = &board->speaker;
    spectrum_sound_until(board, board->machine.cycles_per_frame);
    if (board->output->sound != NULL)
        board->output->sound->count = speaker->count;
    board->machine.audible = speaker->heard;
    board->machine.tone = (uint32_t)speaker->pitch;
    for (size_t i = 0; i < AY_PORT_A; i++)
        board->machine.tone = board->machine.tone * 257 + speaker->ay.registers[i];
    speaker->heard = false;
    speaker->time = speaker->count = 0;
}
