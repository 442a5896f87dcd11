/* Tells a tape for the Timex 2068 from one for the Spectrum, before either has run it. */
#ifndef PLAYER_MACHINES_SPECTRUM_TIMEX_SIGNS_H
#define PLAYER_MACHINES_SPECTRUM_TIMEX_SIGNS_H

#include "common/media/tape.h"
#include "player/machines/spectrum/monitor/monitor.h"

enum timex_evidence {
    TIMEX_NO_SIGN,
    TIMEX_HINT, /* such as a Spectrum's tape may have by chance */
    TIMEX_SURE,
};

enum timex_evidence timex_read_signs(const struct tape *tape);

/* Plays a Spectrum for a while. Returns whether the program then asks for a 2068. */
bool timex_shows_in_play(struct spectrum *zx);

#endif
