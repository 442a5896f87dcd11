/* Included before the proofreader's source, to set how long it may search for a cure. */
#ifndef TESTS_FUZZ_SUPPORT_PATIENCE_H
#define TESTS_FUZZ_SUPPORT_PATIENCE_H

extern unsigned patience;
#define EFFORT_LIMIT patience

#endif
