/* JUnit XML, as CI services read it. It holds no times, so the same run gives the same bytes. */
#ifndef PLAYER_BATCH_JUNIT_H
#define PLAYER_BATCH_JUNIT_H

#include "common/base/diag.h"

struct junit {
    const char *title;
    struct buf cases;
    size_t tests, failures, errors;
};

/* `log` is plain text. */
void junit_add(struct junit *junit, const char *name, enum status status, struct bytes log);
void junit_write(const struct junit *junit, struct buf *out);

#endif
