/* Just enough of CP/M for the Z80 exercisers zexdoc and zexall: 64K of RAM, and a way to print. */
#ifndef TESTS_BENCH_Z80_Z80_CPM_H
#define TESTS_BENCH_Z80_Z80_CPM_H

#include "common/base/diag.h"
#include "player/cpu/z80.h"

#define CPM_ORIGIN 0x100

struct cpm {
    struct z80 cpu;
    struct buf printed;
    uint8_t memory[0x10000];
};

/* The program starts at CPM_ORIGIN, prints with OUT and ends with HALT, so any core can run it. */
bool cpm_load(struct cpm *cpm, const char *path, struct diag *diag);

/* Runs whole instructions for at least this long, and returns how long. */
uint32_t cpm_run(struct cpm *cpm, uint32_t tstates);

#endif
