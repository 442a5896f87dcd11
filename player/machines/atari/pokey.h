/*
 * POKEY: four timers and their voices, interrupts, the keyboard, paddles and the serial port.
 *
 * It does nothing until asked, then catches up from event to event, and leaps over those that
 * nobody can notice. Times are the machine's cycles.
 *
 * Not emulated: paddles (they read as idle), the keyboard's scanning, and the garbling of serial
 * bytes that come at the wrong rate.
 */
#ifndef PLAYER_MACHINES_ATARI_POKEY_H
#define PLAYER_MACHINES_ATARI_POKEY_H

#include "player/machines/atari/mixer.h"
#include "player/machines/atari/noise.h"

#define POKEY_NEVER UINT64_MAX
#define POKEY_CHANNELS 4

/* Devices talk at 19,200 baud: a start bit, eight of data and a stop bit. */
#define SERIAL_BIT_CYCLES 94
#define SERIAL_FRAME_BITS 10

#define KEY_SHIFT 0x40
#define KEY_CONTROL 0x80

enum pokey_register {
    /* Written. */
    POKEY_AUDCTL = 0x08,
    POKEY_STIMER,
    POKEY_SKRES,
    POKEY_POTGO,
    POKEY_SEROUT = 0x0D,
    POKEY_IRQEN,
    POKEY_SKCTL,

    /* Read. */
    POKEY_ALLPOT = 0x08,
    POKEY_KBCODE,
    POKEY_RANDOM,
    POKEY_SERIN = 0x0D,
    POKEY_IRQST,
    POKEY_SKSTAT,
};

struct pokey_timer {
    uint8_t audf, audc;
    uint16_t count;      /* ticks to go, while `due` is POKEY_NEVER */
    uint64_t due;        /* when it next runs out */
    uint64_t restart_at; /* after STIMER, or a tone of two-tone mode */
};

struct pokey_serial {
    uint8_t holding, received;
    bool holding_full, clock_high;
    uint16_t sending; /* the bits to go, the present one lowest; 0 when idle */
    uint8_t byte_sending;
    int16_t sent;     /* a byte that has just left, for the machine to take; or -1 */
    uint64_t step_at; /* of the output's next bit */

    uint8_t arriving;
    uint64_t arrival_start, arrival_end;
};

struct pokey {
    uint8_t audctl, skctl, kbcode;
    uint8_t skstat;            /* a set bit is one that reads as 0 */
    uint8_t irqen, irqs;       /* likewise */
    uint8_t newest_irqs;       /* those that show only from `irq_time` */
    uint64_t irq_time;         /* when the last interrupt was raised */
    uint64_t started, stopped; /* when SKCTL last let the clocks and the noise go, and held them */
    uint64_t noise_offset;
    uint64_t pot_start;
    struct pokey_timer timers[POKEY_CHANNELS];
    struct pokey_serial serial;

    /* Only sound depends on these. */
    uint8_t outputs, filters; /* a bit to a channel */
    bool speaker, audible;
    struct mixer mixer;

    struct noise noise;
};

void pokey_power_on(struct pokey *pokey, uint32_t clock_hz);

/* Everything below takes the present time, which must never go back. */
void pokey_run(struct pokey *pokey, uint64_t now);
void pokey_write(struct pokey *pokey, unsigned reg, uint8_t value, uint64_t now);

/* Needs a run first only if pokey_next_event() has come. */
uint8_t pokey_read(const struct pokey *pokey, unsigned reg, uint64_t now);

/* The soonest that a run could raise an interrupt or send a byte. */
uint64_t pokey_next_event(const struct pokey *pokey);
bool pokey_interrupts(const struct pokey *pokey);

/* Sets how many steps the noise generators have made. */
void pokey_seed(struct pokey *pokey, uint64_t steps, uint64_t now);

/* `code` has the bits for shift and control. */
void pokey_press_key(struct pokey *pokey, uint8_t code, uint64_t now);
void pokey_hold_keys(struct pokey *pokey, bool key, bool shift);
void pokey_press_break(struct pokey *pokey, uint64_t now);

/* A key would interrupt: that is enabled, and the last one has been acknowledged. */
bool pokey_awaits_key(const struct pokey *pokey);

/* A device starts to send. */
void pokey_receive(struct pokey *pokey, uint8_t byte, uint64_t now);

/* GTIA's loudspeaker is mixed in here. */
void pokey_set_speaker(struct pokey *pokey, bool on, uint64_t now);

/* A number that stands for the pitch, timbre and volume of the voices that can be heard. */
uint32_t pokey_tone(const struct pokey *pokey);

void pokey_start_frame(struct pokey *pokey, bool with_sound, uint64_t now);

/* Says whether the frame could be heard. Its samples are in the mixer. */
bool pokey_end_frame(struct pokey *pokey, uint64_t now);

#endif
