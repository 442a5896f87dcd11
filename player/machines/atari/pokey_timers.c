/* POKEY's four timers, and the loop that brings the whole chip up to a time. */
#include "player/machines/atari/pokey_parts.h"

/* From the tick that empties a counter until it runs out; as long again for a joined upper half. */
#define BORROW_CYCLES 3
#define STIMER_DELAY 3
#define TWO_TONE_DELAY 2

#define FIRST_PAIR 0x3
#define SECOND_PAIR 0xC

static const uint8_t channel_irqs[POKEY_CHANNELS] = { IRQ_TIMER_1, IRQ_TIMER_2, 0, IRQ_TIMER_4 };

/* A clock ticks at `first`, and every `period` before and after. With no period it is stopped. */
struct clock {
    uint64_t first;
    unsigned period;
};

static bool is_joined(const struct pokey *pokey, unsigned channel)
{
    return pokey->audctl & (channel < 2 ? AUDCTL_JOIN_1_2 : AUDCTL_JOIN_3_4);
}

static bool is_upper_half(const struct pokey *pokey, unsigned channel)
{
    return channel % 2 == 1 && is_joined(pokey, channel);
}

/* The last two wait, loaded, for a start bit. */
static bool is_held(const struct pokey *pokey, unsigned channel)
{
    return channel >= 2 && (pokey->skctl & SKCTL_ASYNCHRONOUS);
}

static struct clock clock_of(const struct pokey *pokey, unsigned channel)
{
    static const uint8_t fast_bits[POKEY_CHANNELS] = { AUDCTL_FAST_1, 0, AUDCTL_FAST_3, 0 };

    if (is_upper_half(pokey, channel) || is_held(pokey, channel))
        return (struct clock){ 0, 0 };
    if (pokey->audctl & fast_bits[channel])
        return (struct clock){ 0, 1 };
    if (!pokey_is_running(pokey))
        return (struct clock){ 0, 0 };
    return pokey->audctl & AUDCTL_15_KHZ ? (struct clock){ pokey->started + 80, CYCLES_15_KHZ }
                                         : (struct clock){ pokey->started + 21, CYCLES_64_KHZ };
}

static uint64_t tick_after(struct clock clock, uint64_t time)
{
    if (time < clock.first)
        return clock.first;
    return time + clock.period - (time - clock.first) % clock.period;
}

/* Lets a channel count from its first tick after `time`. */
static void count_down(struct pokey *pokey, unsigned channel, unsigned count, uint64_t time)
{
    struct pokey_timer *timer = &pokey->timers[channel];
    struct clock clock = clock_of(pokey, channel);

    timer->count = (uint16_t)count;
    timer->due = clock.period == 0
                     ? POKEY_NEVER
                     : tick_after(clock, time) + (count - 1) * clock.period + BORROW_CYCLES;
}

static void reload(struct pokey *pokey, unsigned channel, uint64_t time)
{
    count_down(pokey, channel, pokey->timers[channel].audf + 1U, time);
}

uint32_t pokey_period(const struct pokey *pokey, unsigned channel)
{
    bool joined = is_upper_half(pokey, channel);
    unsigned lower = channel - joined, tick = clock_of(pokey, lower).period;
    uint32_t count = pokey->timers[lower].audf + (joined ? pokey->timers[channel].audf * 256U : 0);

    return tick == 1 ? count + 1 + BORROW_CYCLES * (1 + joined) : (count + 1) * tick;
}

void pokey_freeze_timers(struct pokey *pokey, uint64_t now)
{
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++) {
        struct pokey_timer *timer = &pokey->timers[channel];
        unsigned period = clock_of(pokey, channel).period;

        if (timer->due != POKEY_NEVER && timer->due > now + BORROW_CYCLES && period != 0) {
            timer->count = (uint16_t)((timer->due - BORROW_CYCLES - now + period - 1) / period);
            timer->due = POKEY_NEVER;
        }
    }
}

void pokey_thaw_timers(struct pokey *pokey, uint64_t now)
{
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++) {
        if (is_held(pokey, channel))
            reload(pokey, channel, now);
        else if (pokey->timers[channel].due == POKEY_NEVER)
            count_down(pokey, channel, pokey->timers[channel].count, now);
    }
}

void pokey_restart_timers(struct pokey *pokey, uint64_t now)
{
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++)
        pokey->timers[channel].restart_at = now + STIMER_DELAY;
    pokey_sound_restart(pokey, now);
}

/* The channels whose every period may matter to the program. */
static unsigned needed_channels(const struct pokey *pokey)
{
    unsigned armed = pokey_armed_irqs(pokey);
    unsigned channels = (armed & (IRQ_TIMER_1 | IRQ_TIMER_2)) | (armed & IRQ_TIMER_4) << 1;

    return channels | (pokey_serial_is_busy(pokey) ? pokey_serial_clock(pokey) : 0);
}

static unsigned with_partners(const struct pokey *pokey, unsigned channels)
{
    if ((channels & FIRST_PAIR) && (is_joined(pokey, 0) || (pokey->skctl & SKCTL_TWO_TONE)))
        channels |= FIRST_PAIR;
    if ((channels & SECOND_PAIR) && is_joined(pokey, 2))
        channels |= SECOND_PAIR;
    return channels;
}

static void signal_run_out(struct pokey *pokey, unsigned channel, uint64_t time)
{
    pokey_raise(pokey, channel_irqs[channel], time + 1);
    if (pokey_serial_clock(pokey) & 1U << channel)
        pokey_serial_tick(pokey, time);
    if ((pokey->skctl & SKCTL_TWO_TONE) &&
        (channel == 1 || (channel == 0 && pokey_serial_sends_one(pokey)))) {
        for (unsigned i = 0; i < 2; i++)
            pokey->timers[i].restart_at = MIN(pokey->timers[i].restart_at, time + TWO_TONE_DELAY);
    }
    if (pokey->mixer.on)
        pokey_sound_tick(pokey, channel, time);
}

/*
 * Periods before `unseen_until` may be left out. They go in twos, to keep the serial clock's
 * phase: else making sound could change what the program sees.
 */
static void run_out(struct pokey *pokey, unsigned channel, uint64_t unseen_until)
{
    struct pokey_timer *timer = &pokey->timers[channel];
    uint64_t time = timer->due;

    signal_run_out(pokey, channel, time);
    if (channel % 2 == 0 && is_joined(pokey, channel)) {
        count_down(pokey, channel, 256, time - BORROW_CYCLES);
        if (timer[1].count > 1)
            timer[1].count--;
        else
            timer[1].due = MIN(timer[1].due, time + BORROW_CYCLES);
        return;
    }

    uint64_t two_periods = 2 * (uint64_t)pokey_period(pokey, channel);
    if (two_periods != 0 && unseen_until > time + two_periods && timer->restart_at == POKEY_NEVER)
        time += (unseen_until - time) / two_periods * two_periods;
    reload(pokey, channel, time);
    if (is_upper_half(pokey, channel))
        reload(pokey, channel - 1, time);
}

static uint64_t next_event_of(const struct pokey *pokey, unsigned channels)
{
    uint64_t time = MIN(pokey->serial.step_at, pokey->serial.arrival_end);

    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++)
        if (channels & 1U << channel)
            time = MIN(time, MIN(pokey->timers[channel].due, pokey->timers[channel].restart_at));
    return time;
}

uint64_t pokey_next_event(const struct pokey *pokey)
{
    return next_event_of(pokey, with_partners(pokey, needed_channels(pokey)));
}

/* A restart beats a running out in the same cycle. */
static void run_events_at(struct pokey *pokey, uint64_t time, unsigned seen, uint64_t now)
{
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++) {
        struct pokey_timer *timer = &pokey->timers[channel];

        if (timer->restart_at == time) {
            timer->restart_at = POKEY_NEVER;
            reload(pokey, channel, time);
        } else if (timer->due == time) {
            run_out(pokey, channel, seen & 1U << channel ? 0 : now);
        }
    }
    if (pokey->serial.step_at == time)
        pokey_serial_step(pokey, time);
    if (pokey->serial.arrival_end == time)
        pokey_serial_arrive(pokey, time);
}

void pokey_run(struct pokey *pokey, uint64_t now)
{
    uint64_t time = next_event_of(pokey, FIRST_PAIR | SECOND_PAIR);

    if (time > now)
        return;

    unsigned seen = needed_channels(pokey) | (pokey->skctl & SKCTL_TWO_TONE ? FIRST_PAIR : 0);
    seen = with_partners(pokey, seen | (pokey->mixer.on ? pokey_heard_channels(pokey) : 0));
    for (; time <= now; time = next_event_of(pokey, FIRST_PAIR | SECOND_PAIR))
        run_events_at(pokey, time, seen, now);
}
