/* Compiles a text in memory. */
#ifndef TESTS_UNIT_ACTIONC_RIG_H
#define TESTS_UNIT_ACTIONC_RIG_H

#include "tests/unit/support/unit.h"

/* The first row of each diagnostic goes to `out`, without the file's name. True if it compiled. */
bool compile_text(const char *text, bool strict, struct buf *out);

struct diagnosed {
    const char *text, *diagnostics;
};

/* Fails the test unless each text gets exactly its diagnostics. */
void expect_each(const struct diagnosed *cases, size_t count);

#endif
