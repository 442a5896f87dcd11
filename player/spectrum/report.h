/* BASIC's reports, with Sinclair's codes and texts on every firmware, and the machine's status. */
#ifndef PLAYER_SPECTRUM_REPORT_H
#define PLAYER_SPECTRUM_REPORT_H

#include "player/machine/machine.h"

struct spectrum;

enum {
    REPORT_OK = 0,
    REPORT_STOP = 9,
    REPORT_NONSENSE = 12,
    REPORT_TAPE = 27,
    REPORT_COUNT = 29,
};

static inline bool report_is_clean(int report)
{
    return report == REPORT_OK || report == REPORT_STOP;
}

/* NULL for a report that only machine code can give. */
const char *report_text(unsigned report);

/* Such as '2' or 'B'. */
char report_code(unsigned report);

/* Writes what the report just given does not say, or "". */
void report_explain(const struct spectrum *zx, char *detail, size_t size);

void report_status(const struct spectrum *zx, struct machine_status *status);

#endif
