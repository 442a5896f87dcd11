/* POKEY's serial port. */
#include "player/machines/atari/pokey_parts.h"

/* From the clock's edge until the output moves on. */
#define STEP_DELAY 3

#define STOP_BIT (1U << (SERIAL_FRAME_BITS - 1))

unsigned pokey_serial_clock(const struct pokey *pokey)
{
    /* The first two modes want a clock from outside. */
    static const uint8_t clocks[] = { 0, 0, 1 << 3, 1 << 3, 1 << 3, 1 << 3, 1 << 1, 1 << 1 };

    return pokey_is_running(pokey) ? clocks[(pokey->skctl & SKCTL_SERIAL_MODE) >> 4] : 0;
}

bool pokey_serial_is_busy(const struct pokey *pokey)
{
    return pokey->serial.holding_full || pokey->serial.sending != 0;
}

bool pokey_serial_sends_one(const struct pokey *pokey)
{
    return !(pokey->skctl & SKCTL_BREAK) &&
           (pokey->serial.sending == 0 || (pokey->serial.sending & 1));
}

void pokey_serial_reset(struct pokey *pokey)
{
    struct pokey_serial *serial = &pokey->serial;

    serial->holding_full = serial->clock_high = false;
    serial->sending = 0;
    serial->step_at = serial->arrival_end = POKEY_NEVER;
}

/* A bit lasts two periods of the timer. */
void pokey_serial_tick(struct pokey *pokey, uint64_t time)
{
    pokey->serial.clock_high = !pokey->serial.clock_high;
    if (pokey->serial.clock_high && pokey_serial_is_busy(pokey))
        pokey->serial.step_at = time + STEP_DELAY;
}

void pokey_serial_step(struct pokey *pokey, uint64_t time)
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
        pokey_raise(pokey, IRQ_SEND_READY, time);
    } else if (!was_interrupting && pokey_interrupts(pokey)) {
        pokey->irq_time = time;
    }
}

/* The byte is in by the middle of its stop bit. */
void pokey_receive(struct pokey *pokey, uint8_t byte, uint64_t now)
{
    bool listening = pokey_is_running(pokey) && (pokey->skctl & SKCTL_SERIAL_MODE);

    pokey->serial.arriving = byte;
    pokey->serial.arrival_start = now;
    pokey->serial.arrival_end =
        listening ? now + SERIAL_FRAME_BITS * SERIAL_BIT_CYCLES - SERIAL_BIT_CYCLES / 2
                  : POKEY_NEVER;
}

void pokey_serial_arrive(struct pokey *pokey, uint64_t time)
{
    if (pokey->irqs & IRQ_RECEIVED)
        pokey->skstat |= SKSTAT_SERIAL_OVERRUN;
    pokey->serial.received = pokey->serial.arriving;
    pokey->serial.arrival_end = POKEY_NEVER;
    pokey_raise(pokey, IRQ_RECEIVED, time);
}

uint8_t pokey_serial_status(const struct pokey *pokey, uint64_t now)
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
