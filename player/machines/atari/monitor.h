/*
 * Watches a program from outside: when it starts, what it prints, and what it does that outcome.h
 * and waiting.h must hear of. It knows only the OS's documented tables and the signals of
 * common/atari, so any ROM will do.
 */
#ifndef PLAYER_MACHINES_ATARI_MONITOR_H
#define PLAYER_MACHINES_ATARI_MONITOR_H

#include "player/cpu/m6502.h"
#include "player/machine/machine.h"

#define PRINTED_CAPACITY 8192

struct atari;

/* A parked CPU runs interrupt handlers, and nothing else. */
enum parking {
    NOT_PARKED,
    PARKED_FOR_FRAME,
    PARKED_FOR_GOOD,
};

struct monitor {
    bool started;
    uint16_t editor_get, editor_put, keyboard_get;
    uint64_t cycles_before_start;

    enum parking parking;
    uint16_t parked_at;

    size_t printed_count; /* since the host last took them */
    uint8_t printed[PRINTED_CAPACITY];
};

void monitor_power_on(struct atari *atari);
void monitor_watch_firmware(struct atari *atari);
void monitor_reset(struct atari *atari);
void monitor_start_frame(struct atari *atari);

/* Appends to `printed`, which may be NULL, what the program has printed since the last time. */
void monitor_take_printed(struct atari *atari, struct buf *printed);

/* After each run of the CPU that did not simply pause. */
void monitor_note_stop(struct atari *atari, enum m6502_stop stop);

/* The CPU reads one of the addresses of `enum atari_signal`. */
void monitor_note_signal(struct atari *atari, uint16_t signal);

/* Code from the boot area up to `end` is not the program's. */
void monitor_note_resident(struct atari *atari, unsigned end);
void monitor_note_start(struct atari *atari);
void monitor_park(struct atari *atari, enum parking parking);

/* Whether the program has started, has ended, waits, or has printed much. */
bool monitor_wants_host(const struct atari *atari);
void monitor_status(const struct atari *atari, struct machine_status *status);

#endif
