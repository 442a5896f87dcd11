/* Records the picture as a GIF and the sound as a WAV; either, or both at once. */
#ifndef PLAYER_WATCH_RECORDER_H
#define PLAYER_WATCH_RECORDER_H

#include "common/host/tool.h"
#include "common/media/media.h"
#include "player/watch/gif.h"

/* All zeros records nothing. It must not move while it records. */
struct recorder {
    const char *gif_path, *wav_path;
    struct buf gif_file, wav_file;
    struct gif *gif;
    struct wav wav;
};

bool recorder_takes(const char *path);

/* A recording of the same kind is written first. */
bool recorder_start(struct recorder *recorder, struct tool *tool, const struct machine *machine,
                    const char *path);
void recorder_add(struct recorder *recorder, const struct machine *machine,
                  const struct frame_output *frame);

#define RECORDING_LIMIT_MIB 128 /* 25 minutes of sound */

/* Whether a file has grown to the limit. It is then time to stop. */
bool recorder_is_full(const struct recorder *recorder);

/* Writes the files. Each GIF ends with the machine's screen as it is now; `machine` may be NULL. */
bool recorder_stop(struct recorder *recorder, struct tool *tool, const struct machine *machine);

#endif
