/* A WAV recording as the ZX80's EAR socket hears it: a level that is high or low. */
#ifndef COMMON_ZX80_EAR_H
#define COMMON_ZX80_EAR_H

#include "common/base/diag.h"

#define ZX80_NO_EDGE UINT64_MAX

/*
 * A place in a recording. It finds each edge only as it comes to it, since there may be one at
 * every sample. Times are T-states from the start.
 */
struct zx80_ear {
    bool is_high;
    uint64_t edge; /* when that changes; ZX80_NO_EDGE after the last */

    struct bytes frames; /* in the file */
    unsigned rate, sample_size, frame_size;
    int rest, swing; /* the level of silence, and how far a full pulse goes from it */
    size_t next;     /* the frame after the edge */
};

bool zx80_is_wav(struct bytes file);

/* Starts at the beginning of a WAV file, which must outlast the ear. */
bool zx80_ear_open(struct zx80_ear *ear, const char *name, struct bytes file, struct diag *diag);
void zx80_ear_rewind(struct zx80_ear *ear);

/* Moves past `edge`, which must not be ZX80_NO_EDGE. */
void zx80_ear_pass_edge(struct zx80_ear *ear);

/* The length of the whole recording. */
uint64_t zx80_ear_duration(const struct zx80_ear *ear);

#endif
