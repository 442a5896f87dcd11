/* The ways to try both firmwares on the same thing. */
#ifndef TESTS_COMPARE_ZX80_TRIAL_H
#define TESTS_COMPARE_ZX80_TRIAL_H

#include "tests/compare/zx80/generate.h"
#include "tests/compare/zx80/pair.h"

struct trial {
    struct generator generator;
    struct machine_setup setup;
    struct buf listing, file;
    struct pair pair;
    const char *difference;
    double error; /* of our time, as a part of the original's */
};

enum verdict {
    SAME,
    DIFFERENT,
    OVERRUN,   /* different, after the original has overwritten its own screen */
    UNDECIDED, /* it does not load, or does not end */
};

enum verdict try_program(struct trial *t);
enum verdict try_tight(struct trial *t);
enum verdict try_editor(struct trial *t);
enum verdict try_tight_editor(struct trial *t);
enum verdict try_syntax(struct trial *t);
enum verdict try_refused(struct trial *t);
enum verdict try_timing(struct trial *t);

/* For the program in `file`: answers its questions, or plays it with random keys. */
enum verdict try_file(struct trial *t);
void end_trial(struct trial *t);

#endif
