/* Runs a tool's own main() in this process, so that a target needs nothing but its command line. */
#ifndef TESTS_FUZZ_SUPPORT_PROGRAM_H
#define TESTS_FUZZ_SUPPORT_PROGRAM_H

#include "common/base/util.h"

/* What main() is called when it is compiled for a target. */
int program_main(int argc, char **argv);

/* The arguments are split at spaces. Returns whether the exit status was 0. */
bool run(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
