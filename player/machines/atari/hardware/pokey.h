/*
 * POKEY: four timers and their voices, interrupts, the keyboard, paddles and the serial port. Times
 * are the machine's cycles.
 *
 * Not emulated: paddles (they read as idle), the keyboard's scanning, and the garbling of serial
 * bytes that come at the wrong rate.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_POKEY_H
#define PLAYER_MACHINES_ATARI_HARDWARE_POKEY_H

#include "player/machine/machine.h"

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

/* Turns a level that changes at known cycles into samples. */
struct pokey_mixer {
    bool on;
    uint32_t clock_hz;
    uint64_t time;    /* the cycle that it has reached */
    uint32_t elapsed; /* of the next sample, which lasts `clock_hz`; a cycle is SOUND_RATE */
    int64_t sum;      /* of the level over that much */
    int32_t level;
    int32_t average; /* in 256ths; taken away, as a loudspeaker's capacitor does */
    struct sound sound;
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
    uint8_t irqen, irqs;       /* the enabled interrupts, and those raised */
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
    struct pokey_mixer mixer;

    /* A period of each noise generator, and enough more to read a byte anywhere. */
    uint8_t noise[6 + 8 + 68 + 16388];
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
