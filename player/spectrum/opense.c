#include "player/spectrum/opense.h"

#include "player/spectrum/opense_mends.h"

static const struct mend *const tables[] = { opense_text_mends, opense_command_mends };

/* Counts through all the tables; NULL past the last. */
static const struct mend *mend_numbered(unsigned number)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct mend *mend = tables[i]; mend->apply != NULL; mend++) {
            if (number-- == 0)
                return mend;
        }
    }
    return NULL;
}

void opense_mark_mends(struct spectrum *zx)
{
    const struct mend *mend;
    for (unsigned number = 0; (mend = mend_numbered(number)) != NULL; number++)
        zx->marks[mend->address] |= PLACE_STOP_COUNT + number;
}

void opense_mend(struct spectrum *zx, unsigned number)
{
    mend_numbered(number)->apply(zx);
}
