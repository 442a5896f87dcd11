/*
 * POKEY does nothing until asked, and then catches up from event to event. So a timer holds the
 * time at which it will next run out, and not a count.
 *
 * Periods that nobody can notice are skipped. Take a timer with a period of 28 cycles that is due
 * at 100, when a write comes at 1,000. If it is heard, may interrupt or clocks a serial byte, all
 * 33 of its events are run. If not, the first is, and then it leaps 32 periods to be due at 1,024.
 */
#include "player/machines/atari/hardware/pokey.h"

static bool is_running(const struct pokey *pokey)
{
    return pokey->skctl & SKCTL_RUN;
}

/* The interrupts that are enabled, and not yet raised. */
static uint8_t armed_irqs(const struct pokey *pokey)
{
    return pokey->irqen & ~pokey->irqs;
}

static void raise_irq(struct pokey *pokey, uint8_t irq, uint64_t time)
{
    if (!(irq & armed_irqs(pokey)))
        return;
    pokey->newest_irqs = irq | (time == pokey->irq_time ? pokey->newest_irqs : 0);
    pokey->irq_time = time;
    pokey->irqs |= irq;
}

static uint8_t pending_irqs(const struct pokey *pokey)
{
    return pokey->irqs | (pokey->serial.sending == 0 ? IRQ_SEND_DONE : 0);
}

bool pokey_interrupts(const struct pokey *pokey)
{
    return pending_irqs(pokey) & pokey->irqen;
}

/* Noise. The generators step once a cycle, so each is a table over time. */

enum noise_generator {
    NOISE_4,
    NOISE_5,
    NOISE_9,
    NOISE_17,
};

/* Each new bit is the XOR of those `length` and `length - tap` steps before it. */
static const struct lfsr {
    unsigned length, tap, offset, size;
} generators[] = {
    [NOISE_4] = { 4, 1, 0, 6 },
    [NOISE_5] = { 5, 2, 6, 8 },
    [NOISE_9] = { 9, 5, 14, 68 },
    [NOISE_17] = { 17, 5, 82, 16388 },
};

static void make_table(uint8_t *table, const struct lfsr *generator)
{
    unsigned length = generator->length, stride = MIN(length - generator->tap, 8);
    uint32_t bits = (1U << length) - 1;
    unsigned count = length;

    for (unsigned i = 0; i < generator->size; i++, bits >>= 8, count -= 8) {
        for (; count < length + 8; count += stride) {
            uint32_t recent = bits >> (count - length);

            bits |= ((recent ^ recent >> generator->tap) & ((1U << stride) - 1)) << count;
        }
        table[i] = (uint8_t)bits;
    }
}

/* Eight bits of a generator at a time, the oldest lowest. */
static uint8_t noise_at(const struct pokey *pokey, enum noise_generator which, uint64_t time)
{
    const struct lfsr *generator = &generators[which];
    uint64_t at = (time - pokey->started + pokey->noise_offset) % ((1U << generator->length) - 1);

    return (uint8_t)(get_le16(&pokey->noise[generator->offset + at / 8]) >> at % 8);
}

void pokey_seed(struct pokey *pokey, uint64_t steps, uint64_t now)
{
    pokey->noise_offset = steps - (now - pokey->started);
}

/* The long generator shows its newer half. Once held, either fills with ones from the top. */
static uint8_t read_random(const struct pokey *pokey, uint64_t now)
{
    uint8_t value = pokey->audctl & AUDCTL_SHORT_NOISE ? noise_at(pokey, NOISE_9, now)
                                                       : noise_at(pokey, NOISE_17, now + 8);

    if (is_running(pokey) || now <= pokey->stopped)
        return value;
    return (uint8_t)(value | 0xFF00 >> MIN(now - pokey->stopped - 1, 8));
}

/* The serial port */

/* From the clock's edge until the output moves on. */
#define STEP_DELAY 3

#define STOP_BIT (1U << (SERIAL_FRAME_BITS - 1))

/* The channel that clocks the port, as a bit. */
static unsigned serial_clock(const struct pokey *pokey)
{
    /* The first two modes want a clock from outside. */
    static const uint8_t clocks[] = { 0, 0, 1 << 3, 1 << 3, 1 << 3, 1 << 3, 1 << 1, 1 << 1 };

    return is_running(pokey) ? clocks[(pokey->skctl & SKCTL_SERIAL_MODE) >> 4] : 0;
}

static bool serial_is_busy(const struct pokey *pokey)
{
    return pokey->serial.holding_full || pokey->serial.sending != 0;
}

static bool serial_sends_one(const struct pokey *pokey)
{
    return !(pokey->skctl & SKCTL_BREAK) &&
           (pokey->serial.sending == 0 || (pokey->serial.sending & 1));
}

static void serial_reset(struct pokey *pokey)
{
    struct pokey_serial *serial = &pokey->serial;

    serial->holding_full = serial->clock_high = false;
    serial->sending = 0;
    serial->step_at = serial->arrival_end = POKEY_NEVER;
}

/* A bit lasts two periods of the timer. */
static void serial_tick(struct pokey *pokey, uint64_t time)
{
    pokey->serial.clock_high = !pokey->serial.clock_high;
    if (pokey->serial.clock_high && serial_is_busy(pokey))
        pokey->serial.step_at = time + STEP_DELAY;
}

static void serial_step(struct pokey *pokey, uint64_t time)
{
    struct pokey_serial *serial = &pokey->serial;
    bool was_interrupting = pokey_interrupts(pokey);

    serial->step_at = POKEY_NEVER;
    if (serial->sending == 1)
        serial->sent = serial->byte_sending;
    serial->sending >>= 1;
    if (serial->sending == 0 && serial->holding_full) {
        serial->holding_full = false;
        serial->byte_sending = serial->holding;
        serial->sending = (uint16_t)(STOP_BIT | serial->holding << 1);
        raise_irq(pokey, IRQ_SEND_READY, time);
    } else if (!was_interrupting && pokey_interrupts(pokey)) {
        pokey->irq_time = time;
    }
}

/* The byte is in by the middle of its stop bit. */
void pokey_receive(struct pokey *pokey, uint8_t byte, uint64_t now)
{
    bool listening = is_running(pokey) && (pokey->skctl & SKCTL_SERIAL_MODE);

    pokey->serial.arriving = byte;
    pokey->serial.arrival_start = now;
    pokey->serial.arrival_end =
        listening ? now + SERIAL_FRAME_BITS * SERIAL_BIT_CYCLES - SERIAL_BIT_CYCLES / 2
                  : POKEY_NEVER;
}

static void serial_arrive(struct pokey *pokey, uint64_t time)
{
    if (pokey->irqs & IRQ_RECEIVED)
        pokey->skstat |= SKSTAT_SERIAL_OVERRUN;
    pokey->serial.received = pokey->serial.arriving;
    pokey->serial.arrival_end = POKEY_NEVER;
    raise_irq(pokey, IRQ_RECEIVED, time);
}

static uint8_t serial_status(const struct pokey *pokey, uint64_t now)
{
    const struct pokey_serial *serial = &pokey->serial;
    uint8_t status = serial->arrival_end != POKEY_NEVER ? SKSTAT_RECEIVING : 0;

    if (now < serial->arrival_start)
        return 0;

    uint64_t bit = (now - serial->arrival_start) / SERIAL_BIT_CYCLES;
    if (bit < SERIAL_FRAME_BITS && !((STOP_BIT | serial->arriving << 1) >> bit & 1))
        status |= SKSTAT_SPACE;
    return status;
}

/* Timers */

/* From the tick that empties a counter until it runs out; as long again for a joined upper half. */
#define BORROW_CYCLES 3
#define STIMER_DELAY 3
#define TWO_TONE_DELAY 2

#define FIRST_PAIR 0x3
#define SECOND_PAIR 0xC

static const uint8_t channel_irqs[POKEY_CHANNELS] = { IRQ_TIMER_1, IRQ_TIMER_2, 0, IRQ_TIMER_4 };

/* A clock ticks at `first`, and every `period` before and after. With no period it is stopped. */
struct timer_clock {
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

/* In asynchronous mode, the last two timers wait for a start bit. */
static bool is_held(const struct pokey *pokey, unsigned channel)
{
    return channel >= 2 && (pokey->skctl & SKCTL_ASYNCHRONOUS);
}

static struct timer_clock clock_of(const struct pokey *pokey, unsigned channel)
{
    static const uint8_t fast_bits[POKEY_CHANNELS] = { AUDCTL_FAST_1, 0, AUDCTL_FAST_3, 0 };

    if (is_upper_half(pokey, channel) || is_held(pokey, channel))
        return (struct timer_clock){ 0, 0 };
    if (pokey->audctl & fast_bits[channel])
        return (struct timer_clock){ 0, 1 };
    if (!is_running(pokey))
        return (struct timer_clock){ 0, 0 };
    return pokey->audctl & AUDCTL_15_KHZ
               ? (struct timer_clock){ pokey->started + 80, CYCLES_15_KHZ }
               : (struct timer_clock){ pokey->started + 21, CYCLES_64_KHZ };
}

static uint64_t tick_after(struct timer_clock clock, uint64_t time)
{
    if (time < clock.first)
        return clock.first;
    return time + clock.period - (time - clock.first) % clock.period;
}

/* Lets a channel count from its first tick after `time`. */
static void count_down(struct pokey *pokey, unsigned channel, unsigned count, uint64_t time)
{
    struct pokey_timer *timer = &pokey->timers[channel];
    struct timer_clock clock = clock_of(pokey, channel);

    timer->count = (uint16_t)count;
    timer->due = clock.period == 0
                     ? POKEY_NEVER
                     : tick_after(clock, time) + (count - 1) * clock.period + BORROW_CYCLES;
}

static void reload(struct pokey *pokey, unsigned channel, uint64_t time)
{
    count_down(pokey, channel, pokey->timers[channel].audf + 1U, time);
}

static uint32_t period_of(const struct pokey *pokey, unsigned channel)
{
    bool joined = is_upper_half(pokey, channel);
    unsigned lower = channel - joined, tick = clock_of(pokey, lower).period;
    uint32_t count = pokey->timers[lower].audf + (joined ? pokey->timers[channel].audf * 256U : 0);

    return tick == 1 ? count + 1 + BORROW_CYCLES * (1 + joined) : (count + 1) * tick;
}

/* Timers are frozen before a change to their clocks, and thawed after it. */
static void freeze_timers(struct pokey *pokey, uint64_t now)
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

static void thaw_timers(struct pokey *pokey, uint64_t now)
{
    for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++) {
        if (is_held(pokey, channel))
            reload(pokey, channel, now);
        else if (pokey->timers[channel].due == POKEY_NEVER)
            count_down(pokey, channel, pokey->timers[channel].count, now);
    }
}

/* Sound. Nothing here may change what a program can read. */

#define AVERAGE_UNIT 256
#define AVERAGE_SAMPLES 512

static void add_sample(struct pokey_mixer *mixer, int32_t level)
{
    struct sound *sound = &mixer->sound;

    mixer->average += (level * AVERAGE_UNIT - mixer->average) / AVERAGE_SAMPLES;
    if (sound->count < COUNT_OF(sound->samples))
        sound->samples[sound->count++] = (int16_t)(level - mixer->average / AVERAGE_UNIT);
}

/* The old level lasts until `time`. A sample is its cycles' mean, which keeps ultrasound out. */
static void mixer_set_level(struct pokey_mixer *mixer, uint64_t time, int32_t level)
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

static unsigned heard_channels(const struct pokey *pokey)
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
    return !is_running(pokey) || (noise_at(pokey, which, time + POKEY_CHANNELS - channel) & 1);
}

static void sound_tick(struct pokey *pokey, unsigned channel, uint64_t time)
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

static bool is_audible(const struct pokey *pokey, unsigned channel)
{
    const struct pokey_timer *timer = &pokey->timers[channel];
    uint32_t period = plays_waves(timer) ? period_of(pokey, channel) : 0;
    bool pure = (timer->audc & AUDC_PURE) && (timer->audc & AUDC_NO_NOISE_5);

    return pure ? period >= SHORTEST_AUDIBLE_PERIOD : period != 0;
}

static void write_audc(struct pokey *pokey, unsigned channel, uint8_t value, uint64_t now)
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
    if (!pokey->mixer.on)
        pokey->mixer.time = now;
    pokey->mixer.on = with_sound;
    pokey->mixer.sound.count = 0;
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

/* Running from event to event */

/* The channels whose every period may matter to the program. */
static unsigned needed_channels(const struct pokey *pokey)
{
    unsigned armed = armed_irqs(pokey);
    unsigned channels = (armed & (IRQ_TIMER_1 | IRQ_TIMER_2)) | (armed & IRQ_TIMER_4) << 1;

    return channels | (serial_is_busy(pokey) ? serial_clock(pokey) : 0);
}

static unsigned with_partners(const struct pokey *pokey, unsigned channels)
{
    if ((channels & FIRST_PAIR) && (is_joined(pokey, 0) || (pokey->skctl & SKCTL_TWO_TONE)))
        channels |= FIRST_PAIR;
    if ((channels & SECOND_PAIR) && is_joined(pokey, 2))
        channels |= SECOND_PAIR;
    return channels;
}

static void signal_underflow(struct pokey *pokey, unsigned channel, uint64_t time)
{
    raise_irq(pokey, channel_irqs[channel], time + 1);
    if (serial_clock(pokey) & 1U << channel)
        serial_tick(pokey, time);
    if ((pokey->skctl & SKCTL_TWO_TONE) &&
        (channel == 1 || (channel == 0 && serial_sends_one(pokey)))) {
        for (unsigned i = 0; i < 2; i++)
            pokey->timers[i].restart_at = MIN(pokey->timers[i].restart_at, time + TWO_TONE_DELAY);
    }
    if (pokey->mixer.on)
        sound_tick(pokey, channel, time);
}

/*
 * Periods before `unseen_until` may be left out. They go in twos, to keep the serial clock's
 * phase: else making sound could change what the program sees.
 */
static void underflow(struct pokey *pokey, unsigned channel, uint64_t unseen_until)
{
    struct pokey_timer *timer = &pokey->timers[channel];
    uint64_t time = timer->due;

    signal_underflow(pokey, channel, time);
    if (channel % 2 == 0 && is_joined(pokey, channel)) {
        count_down(pokey, channel, 256, time - BORROW_CYCLES);
        if (timer[1].count > 1)
            timer[1].count--;
        else
            timer[1].due = MIN(timer[1].due, time + BORROW_CYCLES);
        return;
    }

    uint64_t two_periods = 2 * (uint64_t)period_of(pokey, channel);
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
            underflow(pokey, channel, seen & 1U << channel ? 0 : now);
        }
    }
    if (pokey->serial.step_at == time)
        serial_step(pokey, time);
    if (pokey->serial.arrival_end == time)
        serial_arrive(pokey, time);
}

void pokey_run(struct pokey *pokey, uint64_t now)
{
    uint64_t time = next_event_of(pokey, FIRST_PAIR | SECOND_PAIR);

    if (time > now)
        return;

    unsigned seen = needed_channels(pokey) | (pokey->skctl & SKCTL_TWO_TONE ? FIRST_PAIR : 0);
    seen = with_partners(pokey, seen | (pokey->mixer.on ? heard_channels(pokey) : 0));
    for (; time <= now; time = next_event_of(pokey, FIRST_PAIR | SECOND_PAIR))
        run_events_at(pokey, time, seen, now);
}

/* Registers and keys */

#define IDLE_POT 228

void pokey_power_on(struct pokey *pokey, uint32_t clock_hz)
{
    for (unsigned i = 0; i < POKEY_CHANNELS; i++)
        pokey->timers[i] = (struct pokey_timer){ 0, 0, 1, POKEY_NEVER, POKEY_NEVER };
    pokey->serial.sent = -1;
    pokey->serial.arrival_start = POKEY_NEVER;
    serial_reset(pokey);
    pokey->kbcode = 0xFF;
    pokey->mixer.clock_hz = clock_hz;
    for (size_t i = 0; i < COUNT_OF(generators); i++)
        make_table(&pokey->noise[generators[i].offset], &generators[i]);
}

static uint8_t pot_count(const struct pokey *pokey, uint64_t now)
{
    uint64_t count =
        (now - pokey->pot_start) / (pokey->skctl & SKCTL_FAST_POTS ? 1 : CYCLES_15_KHZ);

    return (uint8_t)MIN(count, IDLE_POT);
}

uint8_t pokey_read(const struct pokey *pokey, unsigned reg, uint64_t now)
{
    switch (reg) {
    case POKEY_ALLPOT:
        return pot_count(pokey, now) < IDLE_POT ? 0xFF : 0;
    case POKEY_KBCODE:
        return pokey->kbcode;
    case POKEY_RANDOM:
        return read_random(pokey, now);
    case POKEY_SERIN:
        return pokey->serial.received;
    case POKEY_IRQST:
        return (uint8_t) ~(pending_irqs(pokey) & ~(now < pokey->irq_time ? pokey->newest_irqs : 0));
    case POKEY_SKSTAT:
        return (uint8_t) ~(pokey->skstat | serial_status(pokey, now));
    default:
        return reg < POKEY_ALLPOT ? pot_count(pokey, now) : 0xFF;
    }
}

static void write_skctl(struct pokey *pokey, uint8_t value, uint64_t now)
{
    bool was_running = is_running(pokey);

    freeze_timers(pokey, now);
    pokey->skctl = value;
    if (is_running(pokey) && !was_running) {
        pokey->started = now;
        pokey->noise_offset = 0;
    } else if (!is_running(pokey) && was_running) {
        pokey->stopped = now;
        serial_reset(pokey);
    }
    if (!(value & SKCTL_SERIAL_MODE))
        pokey->serial.clock_high = false;
    thaw_timers(pokey, now);
}

static void write_irqen(struct pokey *pokey, uint8_t value, uint64_t now)
{
    bool was_interrupting = pokey_interrupts(pokey);

    pokey->irqen = value;
    pokey->irqs &= value;
    if (!was_interrupting && pokey_interrupts(pokey)) {
        pokey->irq_time = now + 1;
        pokey->newest_irqs = 0;
    }
}

void pokey_write(struct pokey *pokey, unsigned reg, uint8_t value, uint64_t now)
{
    pokey_run(pokey, now);
    switch (reg) {
    case POKEY_AUDCTL:
        freeze_timers(pokey, now);
        pokey->audctl = value;
        thaw_timers(pokey, now);
        break;
    case POKEY_STIMER:
        for (unsigned channel = 0; channel < POKEY_CHANNELS; channel++)
            pokey->timers[channel].restart_at = now + STIMER_DELAY;
        pokey->outputs = FIRST_PAIR;
        update_level(pokey, now);
        break;
    case POKEY_SKRES:
        pokey->skstat &= ~SKSTAT_ERRORS;
        break;
    case POKEY_POTGO:
        pokey->pot_start = now;
        break;
    case POKEY_SEROUT:
        pokey->serial.holding = value;
        pokey->serial.holding_full = true;
        break;
    case POKEY_IRQEN:
        write_irqen(pokey, value, now);
        break;
    case POKEY_SKCTL:
        write_skctl(pokey, value, now);
        break;
    default:
        if (reg < POKEY_AUDCTL && reg % 2 == 0)
            pokey->timers[reg / 2].audf = value;
        else if (reg < POKEY_AUDCTL)
            write_audc(pokey, reg / 2, value, now);
    }
}

void pokey_press_key(struct pokey *pokey, uint8_t code, uint64_t now)
{
    if (!(pokey->skctl & SKCTL_KEYBOARD))
        return;
    if (pokey->irqs & IRQ_KEY)
        pokey->skstat |= SKSTAT_KEY_OVERRUN;
    pokey->kbcode = code;
    raise_irq(pokey, IRQ_KEY, now);
}

void pokey_hold_keys(struct pokey *pokey, bool key, bool shift)
{
    pokey->skstat &= ~(SKSTAT_KEY | SKSTAT_SHIFT);
    if (pokey->skctl & SKCTL_KEYBOARD)
        pokey->skstat |= (key ? SKSTAT_KEY : 0) | (shift ? SKSTAT_SHIFT : 0);
}

void pokey_press_break(struct pokey *pokey, uint64_t now)
{
    if (pokey->skctl & SKCTL_KEYBOARD)
        raise_irq(pokey, IRQ_BREAK, now);
}

bool pokey_awaits_key(const struct pokey *pokey)
{
    return armed_irqs(pokey) & IRQ_KEY;
}
