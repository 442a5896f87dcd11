/*
 * The Atari's decimal arithmetic, with the results of its OS to the last digit, and with the time
 * that the OS takes over each pair of operands. It is not left to the OS in the machine, because
 * running that code is most of what makes a BASIC slow to emulate.
 */
#ifndef PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_ARITHMETIC_H
#define PLAYER_MACHINES_ATARI_FIRMWARE_BASIC_ARITHMETIC_H

#include "common/atari_basic/number.h"
#include "player/machines/atari/firmware/basic/meter.h"

#define BCD_SIGN 0x80
#define BCD_BIAS 64
#define BCD_PAIRS 5

struct bcd {
    uint8_t bytes[ATARI_NUMBER_SIZE];
};

#define BCD_ZERO ((struct bcd){ { 0 } })
#define BCD_ONE ((struct bcd){ { BCD_BIAS, 1 } })

static inline bool bcd_is_zero(struct bcd x)
{
    return x.bytes[0] == 0;
}

static inline bool bcd_is_negative(struct bcd x)
{
    return x.bytes[0] & BCD_SIGN;
}

/* The power of 100 of the first pair. */
static inline int bcd_exponent(struct bcd x)
{
    return (x.bytes[0] & ~BCD_SIGN) - BCD_BIAS;
}

static inline struct bcd bcd_negate(struct bcd x)
{
    x.bytes[0] ^= bcd_is_zero(x) ? 0 : BCD_SIGN;
    return x;
}

static inline struct bcd bcd_absolute(struct bcd x)
{
    x.bytes[0] &= ~BCD_SIGN;
    return x;
}

/* arithmetic.c */

struct bcd bcd_add(struct basic_meter *meter, struct bcd a, struct bcd b);
struct bcd bcd_subtract(struct basic_meter *meter, struct bcd a, struct bcd b);
struct bcd bcd_multiply(struct basic_meter *meter, struct bcd a, struct bcd b);
struct bcd bcd_divide(struct basic_meter *meter, struct bcd a, struct bcd b);

/* -1, 0 or 1. It subtracts, so it can overflow, and 1E10 equals 1E10+1. */
int bcd_compare(struct basic_meter *meter, struct bcd a, struct bcd b);

struct bcd bcd_from_word(struct basic_meter *meter, uint16_t word);
uint16_t bcd_to_word(struct basic_meter *meter, struct bcd x);

/* Drops the fraction, towards zero. */
struct bcd bcd_truncate(struct bcd x);
bool bcd_is_whole(struct bcd x);
struct bcd bcd_floor(struct basic_meter *meter, struct bcd x);

/* maths.c */

struct bcd bcd_power(struct basic_meter *meter, struct bcd base, struct bcd exponent);
struct bcd bcd_exp(struct basic_meter *meter, struct bcd x);
struct bcd bcd_log(struct basic_meter *meter, struct bcd x);
struct bcd bcd_log10(struct basic_meter *meter, struct bcd x);
struct bcd bcd_square_root(struct basic_meter *meter, struct bcd x);
struct bcd bcd_sine(struct basic_meter *meter, struct bcd x, bool in_degrees);
struct bcd bcd_cosine(struct basic_meter *meter, struct bcd x, bool in_degrees);
struct bcd bcd_arctangent(struct basic_meter *meter, struct bcd x, bool in_degrees);

#endif
