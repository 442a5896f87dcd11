/* What the files of OpenSE's mends share. */
#ifndef PLAYER_SPECTRUM_OPENSE_MENDS_H
#define PLAYER_SPECTRUM_OPENSE_MENDS_H

#include "player/spectrum/spectrum.h"

struct mend {
    uint16_t address;
    void (*apply)(struct spectrum *zx);
};

/* Each ends with an empty mend. Together they must fit below MARK_PLACE. */
extern const struct mend opense_text_mends[];
extern const struct mend opense_command_mends[];

#define CALL_SIZE 3

/* At a CALL, calls another routine in its place. */
static inline void opense_call_instead(struct spectrum *zx, uint16_t routine)
{
    spectrum_push(zx, zx->cpu.pc + CALL_SIZE);
    zx->cpu.pc = routine;
}

#endif
