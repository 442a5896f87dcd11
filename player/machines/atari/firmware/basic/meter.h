/* What a step of the interpreter has come to: the time that it takes, and its first error. */
#ifndef PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_METER_H
#define PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_METER_H

#include "player/machines/atari/firmware/basic/timing.h"

/* From 128 up they are CIO's. */
enum basic_error {
    ERROR_MEMORY = 2,
    ERROR_VALUE = 3,
    ERROR_TOO_MANY_VARIABLES = 4,
    ERROR_STRING_LENGTH = 5,
    ERROR_OUT_OF_DATA = 6,
    ERROR_LINE_NUMBER = 7,
    ERROR_INPUT = 8,
    ERROR_DIMENSION = 9,
    ERROR_EXPRESSION = 10,
    ERROR_OVERFLOW = 11,
    ERROR_NO_LINE = 12,
    ERROR_NO_FOR = 13,
    ERROR_LINE_TOO_LONG = 14,
    ERROR_CALLER_DELETED = 15,
    ERROR_NO_GOSUB = 16,
    ERROR_BAD_LINE = 17,
    ERROR_NOT_A_NUMBER = 18,
    ERROR_TOO_BIG_TO_LOAD = 19,
    ERROR_CHANNEL = 20,
    ERROR_NOT_A_PROGRAM = 21,

    ERROR_ENDLESS = 256, /* no report: revision C would never come out of a loop */
};

struct basic_meter {
    uint32_t cycles;
    unsigned error;
};

static inline void spend_each(struct basic_meter *meter, unsigned cycles, unsigned count)
{
    meter->cycles += cycles * count;
}

static inline void spend(struct basic_meter *meter, unsigned cycles)
{
    spend_each(meter, cycles, 1);
}

/* The step runs on to its end, and must then change nothing that a program can see. */
static inline void fail_with(struct basic_meter *meter, unsigned error)
{
    if (meter->error == 0)
        meter->error = error;
}

#endif
