/* What the targets of the three languages share. */
#ifndef TESTS_FUZZ_SUPPORT_LISTING_H
#define TESTS_FUZZ_SUPPORT_LISTING_H

#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/program.h"

/*
 * Builds the file `listing` into `out` with these flags, and returns whether that succeeded. Its
 * map must be readable, and the errata that the proofreader suggests must apply.
 */
bool build_listing_file(const char *tool, const char *flags);

#endif
