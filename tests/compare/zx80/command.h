/* The command line that the ZX80's comparison and the ZX81's share. */
#ifndef TESTS_COMPARE_ZX80_COMMAND_H
#define TESTS_COMPARE_ZX80_COMMAND_H

#include "tests/compare/zx80/trial.h"

struct trial_kind {
    const char *name;
    enum verdict (*try)(struct trial *);
};

struct comparison {
    const char *program;
    const struct trial_kind *kinds; /* the last has no name */
    enum verdict (*try_file)(struct trial *);
};

/* Returns the exit status. */
int compare_main(const struct comparison *comparison, int argc, char **argv);

#endif
