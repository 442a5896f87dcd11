/*
 * The 6520 PIA. Port A has the joysticks, and port B switches the memory.
 *
 * Not emulated: the serial bus's PROCEED and INTERRUPT lines, and the control lines' handshake and
 * pulse outputs.
 */
#ifndef PLAYER_MACHINES_ATARI_HARDWARE_PIA_H
#define PLAYER_MACHINES_ATARI_HARDWARE_PIA_H

#include "common/base/util.h"

struct pia_port {
    uint8_t output, direction, control;
    uint8_t pulled_low;      /* by what is plugged in */
    bool was_low, has_risen; /* the control line, since it became an output */
};

/* All zeros is the state after a reset. */
struct pia {
    struct pia_port ports[2];
};

enum pia_side {
    PIA_A,
    PIA_B,
};

/* A read by the CPU is a peek, and then pia_note_read() for its side effect. */
uint8_t pia_peek(const struct pia *pia, unsigned reg);
void pia_note_read(struct pia *pia, unsigned reg);
void pia_write(struct pia *pia, unsigned reg, uint8_t value);

/* The levels on a port's pins. Inputs float high. */
uint8_t pia_pins(const struct pia *pia, enum pia_side side);

/* Whether the port holds its control line low: A's runs the cassette, B's marks an SIO command. */
bool pia_line_is_low(const struct pia *pia, enum pia_side side);
bool pia_interrupts(const struct pia *pia);

#endif
