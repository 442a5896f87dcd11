/* What is the ZX81's own in its numbers: comparing, reading and printing them. */
#ifndef COMMON_ZX81_NUMBER_H
#define COMMON_ZX81_NUMBER_H

#include "common/charset/zx81.h"
#include "common/sinclair/number.h"

/* The mark and the five bytes that follow each literal in a program. */
#define ZX81_HIDDEN_SIZE (1 + SINCLAIR_NUMBER_SIZE)

/* As in -1.2345678E-10. */
#define ZX81_LONGEST_NUMBER 16

/* Gives 1 or 0 for a comparison's code. The ROM subtracts, so this can overflow. */
struct sinclair_number zx81_compare(unsigned code, struct sinclair_number left,
                                    struct sinclair_number right);

/*
 * Reads the literal that starts with the digit or point at `codes`, and returns its length, with
 * any spaces in or after it. The value may be too big.
 */
size_t zx81_read_literal(const uint8_t *codes, size_t len, struct sinclair_number *value);

/* A positive number as `digits` times ten to the `power`. */
struct zx81_decimal {
    uint32_t digits;
    int power;
};

/* PRINT's first step, which decides its time: it guesses the size, and scales to 8 or 9 digits. */
struct zx81_decimal zx81_scale_to_print(struct sinclair_number x);

/* Writes the codes that PRINT and STR$ give, and returns how many. `x` must not be too big. */
size_t zx81_format_number(struct sinclair_number x, uint8_t codes[ZX81_LONGEST_NUMBER]);

#endif
