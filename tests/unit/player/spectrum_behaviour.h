/* Tables of typed programs, with what each gave on the original ROM, and what OpenSE needs for it.
 */
#ifndef TESTS_UNIT_PLAYER_SPECTRUM_BEHAVIOUR_H
#define TESTS_UNIT_PLAYER_SPECTRUM_BEHAVIOUR_H

#include "player/machines/spectrum/firmware/opense.h"
#include "tests/unit/player/spectrum_rig.h"

/* Machine code, which is put at 40000, or 9C40h. USR gives its BC. */
#define CODE(text) .code = { (const uint8_t *)(text), sizeof(text) - 1 }
#define RUN_CODE "PRINT USR 4e4"

struct behaviour {
    const char *typed;   /* the machine's codes, with \n for ENTER */
    const char *outcome; /* the report, any sound, and the rows that are not blank */
    uint16_t needs[6];   /* the addresses of the patches and hooks without which it is otherwise */
    struct bytes code;
    struct inputs held; /* once all is typed */
};

/* Starts the rig. Its tape has a header for CODE, and nothing after it. */
void behaviours_start(void (*start_rig)(const struct buf *tape));

void behaviours_check(const struct behaviour *behaviours, size_t count);

/* Whether one that names this patch or hook comes out otherwise without it. It complains if not. */
bool behaviours_need(const struct behaviour *behaviours, size_t count, uint16_t address);

#endif
