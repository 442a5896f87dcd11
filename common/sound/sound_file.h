/*
 * Sound files, read by libsndfile. That library and its codecs take longer to load than a listing
 * takes to build, so they are loaded when the first recording is opened.
 */
#ifndef COMMON_SOUND_SOUND_FILE_H
#define COMMON_SOUND_SOUND_FILE_H

#include "common/sound/samples.h"

#include "common/base/diag.h"

struct sound_layout {
    unsigned channels;
    bool is_mono; /* every channel holds the same samples */
};

/* Fills `samples` from one channel, counted from 0. */
bool sound_file_read(const char *name, struct bytes file, unsigned channel, struct samples *samples,
                     struct sound_layout *layout, struct diag *diag);

#endif
