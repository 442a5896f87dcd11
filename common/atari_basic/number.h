/*
 * The Atari's numbers: a sign bit and 64 plus a power of 100, then five pairs of decimal digits
 * with the point after the first pair. 0.5 is 3F 50 00 00 00 00, and 0 is all zeros.
 */
#ifndef COMMON_ATARI_BASIC_NUMBER_H
#define COMMON_ATARI_BASIC_NUMBER_H

#include "common/base/util.h"

#define ATARI_NUMBER_SIZE 6
#define ATARI_NUMBER_TEXT_SIZE 20 /* with a NUL */

/*
 * Reads a number as the OS does: blanks, a sign, digits with a point, and an exponent. It keeps
 * nine digits, and does not round. Returns how many characters it took; 0 if there is no number
 * there, or one of 1E98 or more.
 */
size_t atari_number_read(struct bytes text, uint8_t number[ATARI_NUMBER_SIZE]);

/* Writes it as PRINT and LIST do, and returns the length. */
size_t atari_number_write(const uint8_t number[ATARI_NUMBER_SIZE],
                          char text[ATARI_NUMBER_TEXT_SIZE]);

/* Rounds it, as BASIC does with a line number or an address. -1 unless that gives 0 to 65535. */
long atari_number_round(const uint8_t number[ATARI_NUMBER_SIZE]);

#endif
