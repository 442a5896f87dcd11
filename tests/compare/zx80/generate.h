/* Random ZX80 programs and keystrokes. The same seed always gives the same ones. */
#ifndef TESTS_COMPARE_ZX80_GENERATE_H
#define TESTS_COMPARE_ZX80_GENERATE_H

#include "common/base/memory.h"

struct generator {
    uint64_t state;
    bool is_careful; /* avoids most errors and all input, so that programs run longer */
    unsigned line, line_count;
    struct buf *text;
};

unsigned generate_below(struct generator *g, unsigned limit);

/* Appends a listing. */
void generate_program(struct generator *g, struct buf *text);

/* Each appends the stored form of one line without its number; an answer may be refused. */
void generate_statement(struct generator *g, struct buf *codes);
void generate_answer(struct generator *g, bool is_string, struct buf *codes);

/* Inserts, drops or changes a code or two. */
void generate_slips(struct generator *g, struct buf *codes);

#endif
