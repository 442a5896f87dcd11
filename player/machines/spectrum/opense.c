#include "player/machines/spectrum/opense.h"

#include <string.h>

#include "player/machines/spectrum/opense_mends.h"

static const struct {
    const struct patch *patches;
    const struct mend *mends;
} tables[] = {
    { opense_text_patches, opense_text_mends },
    { opense_command_patches, opense_command_mends },
    { opense_number_patches, opense_number_mends },
    { opense_entry_patches, opense_entry_mends },
};

/* Counts through all the tables; NULL past the last. */
static const struct mend *mend_numbered(unsigned number)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct mend *mend = tables[i].mends; mend->apply != NULL; mend++) {
            if (number-- == 0)
                return mend;
        }
    }
    return NULL;
}

void opense_adapt(struct spectrum *zx)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct patch *patch = tables[i].patches; patch->size > 0; patch++)
            memcpy(zx->memory + patch->address, patch->code, patch->size);
    }
    const struct mend *mend;
    for (unsigned number = 0; (mend = mend_numbered(number)) != NULL; number++)
        zx->marks[mend->address] |= PLACE_STOP_COUNT + number;
}

void opense_mend(struct spectrum *zx, unsigned number)
{
    mend_numbered(number)->apply(zx);
}
