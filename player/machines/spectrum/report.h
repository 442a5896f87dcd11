/* BASIC's reports, with Sinclair's codes and texts on every firmware, and the machine's status. */
#ifndef PLAYER_MACHINES_SPECTRUM_REPORT_H
#define PLAYER_MACHINES_SPECTRUM_REPORT_H

#include "player/machine/machine.h"

struct spectrum;

enum {
    REPORT_OK = 0,
    REPORT_VARIABLE = 2,
    REPORT_STOP = 9,
    REPORT_NONSENSE = 12,
    REPORT_BREAK = 13,
    REPORT_STOP_IN_INPUT = 17,
    REPORT_DEVICE = 19,
    REPORT_BREAK_IN = 21,
    REPORT_LOST = 23,
    REPORT_STREAM = 24,
    REPORT_TAPE = 27,
    REPORT_COUNT = 29,
};

static inline bool report_is_clean(int report)
{
    return report == REPORT_OK || report == REPORT_STOP;
}

/* Whether the keys or the tape bring it about. */
static inline bool report_is_from_outside(int report)
{
    return report == REPORT_BREAK || report == REPORT_STOP_IN_INPUT || report == REPORT_BREAK_IN ||
           report == REPORT_TAPE;
}

/* NULL for a report that only machine code can give. */
const char *report_text(unsigned report);

/* Such as '2' or 'B'. */
char report_code(unsigned report);

void report_status(const struct spectrum *zx, struct machine_status *status);

#endif
