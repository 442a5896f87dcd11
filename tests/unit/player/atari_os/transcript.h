/*
 * A transcript is what an OS answered to a generated series of calls, one call to a row. The series
 * depends only on its length, so the transcripts of two ROMs can be compared row by row.
 *
 *     FDIV 400200000000 400300000000 -> 3F6666666666 carry 0
 *
 * Two kinds of row are special. "sequence N" starts calls that build on each other, of which only
 * the first that differs counts. "NAME changes D4 D5..." lists the variables that a routine was
 * seen to change, and ours may change fewer.
 */
#ifndef TESTS_UNIT_PLAYER_ATARI_OS_TRANSCRIPT_H
#define TESTS_UNIT_PLAYER_ATARI_OS_TRANSCRIPT_H

#include <stdio.h>

#include "tests/unit/player/atari_os/rig.h"

/* Calls each floating point routine `count` times, or a tenth of that if it only moves bytes. */
void transcribe_float(struct machine *machine, unsigned count, struct buf *out);

/* Makes `count` sequences of about eight CIO calls. */
void transcribe_cio(struct machine *machine, unsigned count, struct buf *out);

/* Prints the rows that differ, and returns how many do. */
size_t transcript_compare(struct bytes original, struct bytes ours, FILE *report);

/* A repeatable number below `limit`. */
unsigned dice_roll(uint32_t *dice, unsigned limit);
#define DICE_PICK(dice, array) ((array)[dice_roll(dice, COUNT_OF(array))])

/* Appends a blank, and that much memory in hexadecimal. */
void transcribe_memory(const struct machine *machine, unsigned address, unsigned size,
                       struct buf *out);

#endif
