/* POKEY's registers, interrupts and keyboard. */
#include "player/machines/atari/pokey_parts.h"

#define IDLE_POT 228

void pokey_power_on(struct pokey *pokey, uint32_t clock_hz)
{
    for (unsigned i = 0; i < POKEY_CHANNELS; i++)
        pokey->timers[i] = (struct pokey_timer){ 0, 0, 1, POKEY_NEVER, POKEY_NEVER };
    pokey->serial.sent = -1;
    pokey->serial.arrival_start = POKEY_NEVER;
    pokey_serial_reset(pokey);
    pokey->kbcode = 0xFF;
    pokey->mixer.clock_hz = clock_hz;
    noise_make(&pokey->noise);
}

void pokey_raise(struct pokey *pokey, uint8_t irq, uint64_t time)
{
    if (!(irq & pokey_armed_irqs(pokey)))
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

uint8_t pokey_noise(const struct pokey *pokey, enum noise_generator which, uint64_t time)
{
    return noise_byte(&pokey->noise, which, time - pokey->started + pokey->noise_offset);
}

void pokey_seed(struct pokey *pokey, uint64_t steps, uint64_t now)
{
    pokey->noise_offset = steps - (now - pokey->started);
}

/* The long generator shows its newer half. Once held, either fills with ones from the top. */
static uint8_t read_random(const struct pokey *pokey, uint64_t now)
{
    uint8_t value = pokey->audctl & AUDCTL_SHORT_NOISE ? pokey_noise(pokey, NOISE_9, now)
                                                       : pokey_noise(pokey, NOISE_17, now + 8);

    if (pokey_is_running(pokey) || now <= pokey->stopped)
        return value;
    return (uint8_t)(value | 0xFF00 >> MIN(now - pokey->stopped - 1, 8));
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
        return (uint8_t) ~(pokey->skstat | pokey_serial_status(pokey, now));
    default:
        return reg < POKEY_ALLPOT ? pot_count(pokey, now) : 0xFF;
    }
}

static void write_skctl(struct pokey *pokey, uint8_t value, uint64_t now)
{
    bool was_running = pokey_is_running(pokey);

    pokey_freeze_timers(pokey, now);
    pokey->skctl = value;
    if (pokey_is_running(pokey) && !was_running) {
        pokey->started = now;
        pokey->noise_offset = 0;
    } else if (!pokey_is_running(pokey) && was_running) {
        pokey->stopped = now;
        pokey_serial_reset(pokey);
    }
    if (!(value & SKCTL_SERIAL_MODE))
        pokey->serial.clock_high = false;
    pokey_thaw_timers(pokey, now);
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
        pokey_freeze_timers(pokey, now);
        pokey->audctl = value;
        pokey_thaw_timers(pokey, now);
        break;
    case POKEY_STIMER:
        pokey_restart_timers(pokey, now);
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
            pokey_write_audc(pokey, reg / 2, value, now);
    }
}

void pokey_press_key(struct pokey *pokey, uint8_t code, uint64_t now)
{
    if (!(pokey->skctl & SKCTL_KEYBOARD))
        return;
    if (pokey->irqs & IRQ_KEY)
        pokey->skstat |= SKSTAT_KEY_OVERRUN;
    pokey->kbcode = code;
    pokey_raise(pokey, IRQ_KEY, now);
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
        pokey_raise(pokey, IRQ_BREAK, now);
}

bool pokey_awaits_key(const struct pokey *pokey)
{
    return pokey_armed_irqs(pokey) & IRQ_KEY;
}
