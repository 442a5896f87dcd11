/* What the program generators share: seeded choices, and words on rows. */
#ifndef TESTS_COMPARE_ACTIONC_GENERATOR_H
#define TESTS_COMPARE_ACTIONC_GENERATOR_H

#include "common/base/util.h"

#define PICK(words) (words)[below(COUNT_OF(words))]

/* False after a message, if the command line is not one number. */
bool take_seed(int argc, char **argv);
unsigned below(unsigned limit);
bool one_in(unsigned n);

/* Prints it and a space; or a line end, if the row is full. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
void end_row(void);

/* A literal, most often one at an edge. */
void number(void);

#endif
