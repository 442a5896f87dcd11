/* Random Atari BASIC programs. The same seed always gives the same one. */
#ifndef TESTS_COMPARE_ATARI_BASIC_GENERATE_H
#define TESTS_COMPARE_ATARI_BASIC_GENERATE_H

#include "common/base/memory.h"

/* Appends a listing in ASCII. The program traps its errors, prints them, and goes on. */
void generate_atari_program(unsigned seed, struct buf *text);

/* Appends a row that such a program's INPUT could get, without its end. */
void generate_atari_answer(unsigned seed, struct buf *text);

#endif
