/* What the targets of the three languages share. */
#ifndef TESTS_FUZZ_SUPPORT_LISTING_H
#define TESTS_FUZZ_SUPPORT_LISTING_H

#include "tests/fuzz/support/fuzz.h"

/* Reads the files that files_put() has made. */
extern const struct file_reader memory_reader;

/* Calls one builder's entry with these options and `memory_reader`. */
typedef bool builder_entry(const struct build_request *request, const void *options,
                           struct build_result *result);

/*
 * Builds the request, and returns whether that gave no error. The diagnostics go to the transcript,
 * and any media to the file `out`.
 */
bool build_to_file(builder_entry *entry, const void *options, struct build_request request);

/* The same with a map, which must be readable, and with suggested errata, which must apply. */
bool build_and_proofread(builder_entry *entry, const void *options, struct build_request request);

#endif
