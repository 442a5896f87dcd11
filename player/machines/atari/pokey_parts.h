/* What POKEY's files share. */
#ifndef PLAYER_MACHINES_ATARI_POKEY_PARTS_H
#define PLAYER_MACHINES_ATARI_POKEY_PARTS_H

#include "player/machines/atari/pokey.h"

/* The periods of the two slow clocks. The slower also counts the paddles. */
#define CYCLES_15_KHZ 114
#define CYCLES_64_KHZ 28

#define AUDCTL_15_KHZ 0x01
#define AUDCTL_FILTER_2 0x02
#define AUDCTL_FILTER_1 0x04
#define AUDCTL_JOIN_3_4 0x08
#define AUDCTL_JOIN_1_2 0x10
#define AUDCTL_FAST_3 0x20
#define AUDCTL_FAST_1 0x40
#define AUDCTL_SHORT_NOISE 0x80

#define AUDC_VOLUME 0x0F
#define AUDC_VOLUME_ONLY 0x10
#define AUDC_PURE 0x20
#define AUDC_NOISE_4 0x40
#define AUDC_NO_NOISE_5 0x80

#define SKCTL_RUN 0x03 /* with neither bit, the slow clocks, the noise and the port are held */
#define SKCTL_KEYBOARD 0x02
#define SKCTL_FAST_POTS 0x04
#define SKCTL_TWO_TONE 0x08
#define SKCTL_ASYNCHRONOUS 0x10
#define SKCTL_SERIAL_MODE 0x70
#define SKCTL_BREAK 0x80

#define SKSTAT_RECEIVING 0x02
#define SKSTAT_KEY 0x04
#define SKSTAT_SHIFT 0x08
#define SKSTAT_SPACE 0x10
#define SKSTAT_SERIAL_OVERRUN 0x20
#define SKSTAT_KEY_OVERRUN 0x40
#define SKSTAT_ERRORS 0xE0

#define IRQ_TIMER_1 0x01
#define IRQ_TIMER_2 0x02
#define IRQ_TIMER_4 0x04
#define IRQ_SEND_DONE 0x08 /* follows the port, rather than being latched */
#define IRQ_SEND_READY 0x10
#define IRQ_RECEIVED 0x20
#define IRQ_KEY 0x40
#define IRQ_BREAK 0x80

static inline bool pokey_is_running(const struct pokey *pokey)
{
    return pokey->skctl & SKCTL_RUN;
}

/* Those that are enabled, and not yet raised. */
static inline uint8_t pokey_armed_irqs(const struct pokey *pokey)
{
    return pokey->irqen & ~pokey->irqs;
}

/* pokey.c */
void pokey_raise(struct pokey *pokey, uint8_t irq, uint64_t time);
uint8_t pokey_noise(const struct pokey *pokey, enum noise_generator which, uint64_t time);

/* pokey_timers.c. Freeze the timers before a change to their clocks, and thaw them after it. */
void pokey_freeze_timers(struct pokey *pokey, uint64_t now);
void pokey_thaw_timers(struct pokey *pokey, uint64_t now);
void pokey_restart_timers(struct pokey *pokey, uint64_t now);
uint32_t pokey_period(const struct pokey *pokey, unsigned channel);

/* pokey_serial.c. Channels come as a bit each. */
unsigned pokey_serial_clock(const struct pokey *pokey);
bool pokey_serial_is_busy(const struct pokey *pokey);
bool pokey_serial_sends_one(const struct pokey *pokey);
void pokey_serial_reset(struct pokey *pokey);
void pokey_serial_tick(struct pokey *pokey, uint64_t time);
void pokey_serial_step(struct pokey *pokey, uint64_t time);
void pokey_serial_arrive(struct pokey *pokey, uint64_t time);
uint8_t pokey_serial_status(const struct pokey *pokey, uint64_t now);

/* pokey_sound.c */
unsigned pokey_heard_channels(const struct pokey *pokey);
void pokey_sound_tick(struct pokey *pokey, unsigned channel, uint64_t time);
void pokey_sound_restart(struct pokey *pokey, uint64_t time);
void pokey_write_audc(struct pokey *pokey, unsigned channel, uint8_t value, uint64_t now);

#endif
