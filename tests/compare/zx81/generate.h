/* Random ZX81 programs and keystrokes. The same seed always gives the same ones. */
#ifndef TESTS_COMPARE_ZX81_GENERATE_H
#define TESTS_COMPARE_ZX81_GENERATE_H

#include "tests/compare/zx80/generate.h"

/* Each appends text in which a keyword is its capitals, with _ for a typed space. */
void zx81_generate_program(struct generator *g, struct buf *text);
void zx81_generate_statement(struct generator *g, struct buf *text);
void zx81_generate_answer(struct generator *g, bool is_string, struct buf *text);

/* A program that calls the ROM from a REM, and prints what it got. */
void zx81_generate_calls(struct generator *g, struct buf *text);

/* Appends the codes for one line of such text. \HH is any code. */
void zx81_encode(const char *text, struct buf *codes);

/* Makes a file of a listing. A line that the editor would refuse is stored as it is. */
void zx81_make_file(const char *listing, bool is_fast, bool is_collapsed, struct buf *file);

#endif
