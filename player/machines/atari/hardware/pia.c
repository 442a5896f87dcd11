#include "player/machines/atari/hardware/pia.h"

#define REGISTER_SIDE 1
#define REGISTER_CONTROL 2

#define CONTROL_DATA 0x04 /* else the direction register is in its place */
#define CONTROL_WRITABLE 0x3F
#define CONTROL_FLAG 0x40 /* an edge was seen on the control line */

/* The control line's three bits. As an input, they enable its interrupt and choose the edge. */
#define LINE_BITS 0x38
#define LINE_ENABLE 0x08
#define LINE_RISING 0x10
#define LINE_OUTPUT 0x20
#define LINE_HANDSHAKE 0x20
#define LINE_PULSE 0x28
#define LINE_LOW 0x30
#define LINE_HIGH 0x38

uint8_t pia_pins(const struct pia *pia, enum pia_side side)
{
    const struct pia_port *port = &pia->ports[side];

    return (uint8_t)((port->output | ~port->direction) & ~port->pulled_low);
}

bool pia_line_is_low(const struct pia *pia, enum pia_side side)
{
    return (pia->ports[side].control & LINE_BITS) == LINE_LOW;
}

static bool port_interrupts(const struct pia_port *port)
{
    return (port->control & (CONTROL_FLAG | LINE_OUTPUT | LINE_ENABLE)) ==
           (CONTROL_FLAG | LINE_ENABLE);
}

bool pia_interrupts(const struct pia *pia)
{
    return port_interrupts(&pia->ports[PIA_A]) || port_interrupts(&pia->ports[PIA_B]);
}

uint8_t pia_peek(const struct pia *pia, unsigned reg)
{
    const struct pia_port *port = &pia->ports[reg & REGISTER_SIDE];

    if (reg & REGISTER_CONTROL)
        return port->control;
    return port->control & CONTROL_DATA ? pia_pins(pia, reg & REGISTER_SIDE) : port->direction;
}

void pia_note_read(struct pia *pia, unsigned reg)
{
    struct pia_port *port = &pia->ports[reg & REGISTER_SIDE];

    if (!(reg & REGISTER_CONTROL) && (port->control & CONTROL_DATA))
        port->control &= ~CONTROL_FLAG;
}

/*
 * Nothing outside drives the control lines, but the PIA can see its own edges once a line becomes
 * an input. A's must have been low, and a rising edge be asked for; B's must have risen.
 */
static void write_control(struct pia_port *port, enum pia_side side, uint8_t value)
{
    unsigned line = value & LINE_BITS, flag = 0;

    if (line == LINE_LOW) {
        port->was_low = true;
        port->has_risen = false;
    } else if (line == LINE_HIGH) {
        port->has_risen = port->was_low;
    } else if (line != LINE_HANDSHAKE) {
        bool edge = side == PIA_A ? port->was_low && (line & LINE_RISING) : port->has_risen;

        if (line != LINE_PULSE)
            flag = edge ? CONTROL_FLAG : port->control & CONTROL_FLAG;
        port->was_low = port->has_risen = false;
    }
    port->control = (uint8_t)(flag | (value & CONTROL_WRITABLE));
}

void pia_write(struct pia *pia, unsigned reg, uint8_t value)
{
    struct pia_port *port = &pia->ports[reg & REGISTER_SIDE];

    if (reg & REGISTER_CONTROL)
        write_control(port, reg & REGISTER_SIDE, value);
    else if (port->control & CONTROL_DATA)
        port->output = value;
    else
        port->direction = value;
}
