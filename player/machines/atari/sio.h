/*
 * The serial bus and its disk drives. A call of SIOV is served at once; a program that works
 * POKEY's serial port itself meets the same drives, at their true speed.
 */
#ifndef PLAYER_MACHINES_ATARI_SIO_H
#define PLAYER_MACHINES_ATARI_SIO_H

#include "player/machine/machine.h"
#include "player/machines/atari/drive.h"

struct atari;

enum sio_phase {
    SIO_IDLE,
    SIO_COMMAND, /* the command line is low */
    SIO_DATA,    /* a drive waits for its data frame */
};

struct sio {
    struct drive drives[DRIVE_COUNT];
    uint64_t last_used;      /* the cycle of a drive's last command */
    unsigned highest_sector; /* that has been asked for */
    bool was_on_wire;        /* in this frame, a drive has answered at its true speed */

    /* On the wire. */
    enum sio_phase phase;
    uint8_t unit;
    struct drive_command command;
    size_t received, expected;
    size_t answered, answer_length;
    uint64_t answer_at; /* when the answer's next byte starts, if it has one */
    uint8_t frame[DRIVE_LONGEST_FRAME + 3];
};

/* Does the work of SIOV, and returns from it. */
void sio_serve_call(struct atari *atari);

void sio_set_command_line(struct atari *atari, bool low, uint64_t now);

/* Brings POKEY and the bus up to `now`, and says when either next needs it. */
uint64_t sio_run(struct atari *atari, uint64_t now);

#endif
