/*
 * A Spectrum at its command prompt. It runs on OpenSE, or on the ROM that SPECTRUM_ROM names:
 * the tests expect what Sinclair's ROM does, so they must pass on both.
 */
#ifndef TESTS_UNIT_PLAYER_SPECTRUM_RIG_H
#define TESTS_UNIT_PLAYER_SPECTRUM_RIG_H

#include "player/machines/spectrum/monitor/monitor.h"
#include "tests/unit/support/unit.h"

struct rig {
    struct spectrum *zx;
    struct machine *machine; /* the same */
    struct frame_output output;
    struct buf rom; /* as it was read, with no patches */
    struct buf printed, text;
};

extern struct rig rig;

/* Skips the test if OpenSE is missing. `tape` is TZX blocks, for LOAD to find; it may be NULL. */
void rig_start(const struct buf *tape);

/* The same for a 2068, on OpenSE or on the ROMs that TIMEX_ROM names. */
void rig_start_timex(const struct buf *tape);

/* A cmocka teardown. */
int rig_end(void **state);
#define RIG_TEST(function) cmocka_unit_test_teardown(function, rig_end)

void rig_run(unsigned frames);

/* Runs until the program waits or is over, for at most a minute. */
struct machine_status rig_settle(void);

/* Types text in the charset's spelling, where \n is ENTER, and returns once it is read. */
void rig_type(const char *text);

/* Types lines at the prompt, then settles. Forgets what was printed before. */
struct machine_status rig_enter(const char *lines);

/* Valid until the next call. The screen's rows are joined by " / ", without the blank ones. */
const char *rig_printed(void);
const char *rig_screen(unsigned rows);

void rig_poke(uint16_t address, const uint8_t *bytes, size_t count);

#endif
