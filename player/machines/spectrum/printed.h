/* Picks what the program prints out of all that the firmware sends to the screen. */
#ifndef PLAYER_MACHINES_SPECTRUM_PRINTED_H
#define PLAYER_MACHINES_SPECTRUM_PRINTED_H

#include "common/charset/spectrum.h"

struct spectrum;

enum {
    CODE_LEFT = 8,
    CODE_RIGHT = 9,
};

/* Whether it is a control code that prints as a question mark. */
static inline bool spectrum_is_meaningless(uint8_t code)
{
    return code < ' ' && code != SPECTRUM_COMMA && code != SPECTRUM_ENTER && code != CODE_LEFT &&
           code != CODE_RIGHT && spectrum_operands(code) == 0;
}

/* For PLACE_PRINT. */
void printed_character(struct spectrum *zx);

#endif
