/* Random lines of ZX81 BASIC as the keys that type them: most are good, and the rest nearly so. */
#ifndef TESTS_COMPARE_ZX80TOK_GENERATE_H
#define TESTS_COMPARE_ZX80TOK_GENERATE_H

#include "common/base/memory.h"

unsigned generate_below(uint64_t *state, size_t count);

/* Appends a line without its number. */
void generate_line(uint64_t *state, struct buf *codes);

#endif
