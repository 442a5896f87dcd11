/* Some rows read as one BASIC line: the spaces between them are chosen so that the line parses. */
#ifndef COMMON_TEXT_READING_H
#define COMMON_TEXT_READING_H

#include "common/base/diag.h"
#include "common/text/wrap.h"

struct reading {
    const struct language *language;
    const struct wrap *wrap;
    const struct rows *rows;

    size_t first, count;      /* the rows */
    VEC(struct joint) joints; /* joint i comes before row first + i; joint 0 is empty */
    VEC(size_t) starts;       /* where each row starts in `line` */
    struct buf line, stored;
    bool parses;
    size_t reached;
    size_t work; /* about how many bytes have been parsed, over all readings */
};

/* Reads these rows, reusing the memory of any earlier reading. Returns whether the line parses. */
bool reading_take(struct reading *reading, size_t first, size_t count);

/* Makes the spacing final. Warns of each joint where other spacing would store other bytes. */
void reading_settle(struct reading *reading, struct diag *diag);

/* Adds the line, with its places, and a line end. */
void reading_copy(const struct reading *reading, struct text *out);
void reading_free(struct reading *reading);

#endif
