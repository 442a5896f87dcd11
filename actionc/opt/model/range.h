/* The values that a 16-bit number may have, and the language's arithmetic on them. */
#ifndef ACTIONC_OPT_MODEL_RANGE_H
#define ACTIONC_OPT_MODEL_RANGE_H

#include "actionc/tree/tree.h"

/* From `low` upwards, modulo 65536: -1 to 1 is { 65535, 65537 }. So one form serves INT and CARD.
 * It is empty if `high` is below `low`. */
struct range {
    int low, high;
};

#define RANGE_EMPTY ((struct range){ 0, -1 })

struct range range_make(int64_t low, int64_t high);

static inline struct range range_number(unsigned number)
{
    return (struct range){ (int)number, (int)number };
}

static inline struct range range_full(unsigned width)
{
    return (struct range){ 0, width == 1 ? UINT8_MAX : UINT16_MAX };
}

static inline bool range_is_empty(struct range range)
{
    return range.high < range.low;
}

static inline bool range_equal(struct range a, struct range b)
{
    return a.low == b.low && a.high == b.high;
}

/* Whether it has nothing above `most`, taken as a CARD. */
static inline bool range_up_to(struct range range, int most)
{
    return range.high <= most;
}

/* The least and the greatest as INTs, or as CARDs. The first is not in the usual form. */
struct range range_signed(struct range range);
struct range range_unsigned(struct range range);

struct range range_join(struct range a, struct range b);
struct range range_meet(struct range a, struct range b);
struct range range_without(struct range range, unsigned number);
struct range range_cut(struct range range, unsigned width);
struct range range_add(struct range a, struct range b);
struct range range_subtract(struct range a, struct range b);
struct range range_square(struct range range);

/* At 16 bits, with the cartridge's quirks. */
struct range range_apply(enum operation op, struct range a, struct range b);

/* `grown` holds `old`. It grows on to one of a few marks, so that loops settle soon. */
struct range range_widen(struct range old, struct range grown, int mark);

#endif
