/*
 * Tells when a program waits for the keyboard: inside the OS's routines that get a byte, or in a
 * loop of its own that watches CH or POKEY's keyboard and changes nothing.
 */
#ifndef PLAYER_MACHINES_ATARI_WAITING_H
#define PLAYER_MACHINES_ATARI_WAITING_H

#include "player/machine/machine.h"

struct atari;

struct waiting {
    /* The outermost call of the editor's or the keyboard's routine. */
    enum activity call; /* ACTIVITY_RUNNING when there is none */
    uint8_t stack;
    uint16_t return_address;

    /* This frame's reads in CH's page, while they are being counted. */
    bool counting;
    unsigned reads, empty_polls;
    bool polls_chip; /* the last poll was of POKEY, so CH may hold a key that nobody wants */

    /* A loop of the program's own. */
    unsigned frames_uncounted, still_frames;
    uint64_t memory_hash;
    uint16_t polling_at, known_loop;
};

void waiting_start_frame(struct atari *atari);
void waiting_end_frame(struct atari *atari);

/* The CPU is at the start of a routine that gets a line, or a key. */
void waiting_begin_call(struct atari *atari, enum activity kind);
void waiting_end_call(struct atari *atari);
bool waiting_is_inside_call(const struct atari *atari);
bool waiting_has_returned(const struct atari *atari);

/* The CPU reads an address in CH's page. */
void waiting_note_read(struct atari *atari, uint16_t address);

/* The program itself reads KBCODE or SKSTAT. */
void waiting_note_chip_read(struct atari *atari);

/* ACTIVITY_RUNNING, unless it waits. */
enum activity waiting_activity(const struct atari *atari);

#endif
