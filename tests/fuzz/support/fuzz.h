/* What every fuzz target needs. docs/fuzzing.md says how they are built and run. */
#ifndef TESTS_FUZZ_SUPPORT_FUZZ_H
#define TESTS_FUZZ_SUPPORT_FUZZ_H

#include "common/host/tool.h"
#include "tests/fuzz/support/files.h"

/* The target. It starts with no files. */
void fuzz(struct bytes input);

/* libFuzzer's names, which replay.c calls too. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The commands that this input has run, and their diagnostics. */
extern struct buf transcript;

/* Unless `holds`, prints the transcript and aborts. */
void require(bool holds, const char *property);

/* Stands in for tool_start(): diagnostics go to the transcript. */
void start_quietly(struct tool *tool, const char *program);

/* Takes the first byte off, as a number below `count`. The characters 0 to 9 count as digits. */
unsigned take_choice(struct bytes *input, unsigned count);

/* Takes off what comes before the first form feed; with none, everything. */
struct bytes take_part(struct bytes *input);

#endif
