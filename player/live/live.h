/* Playing by hand: everything that the window and the terminal have in common. */
#ifndef PLAYER_LIVE_LIVE_H
#define PLAYER_LIVE_LIVE_H

#include "player/live/controls.h"
#include "player/live/history.h"
#include "player/live/journal.h"
#include "player/live/keeper.h"
#include "player/watch/watch.h"

struct live_options {
    struct settings settings;
    const char *script; /* to record */
    bool reload;        /* when the media is rebuilt */
    bool write_disk;
};

struct live {
    struct tool *tool;
    const struct live_options *options;
    const char *media;
    uint64_t media_stamp, seen_stamp;

    struct session session;
    struct watch watch; /* has the last frame's picture and sound */
    struct controls controls;
    struct history history;
    struct journal journal;
    struct keeper keeper;

    bool paused, fast, helping;
    enum activity activity;
    unsigned ticks;
    char notice[256]; /* for the front end to show while `notice_ticks` lasts */
    unsigned notice_ticks;
    const char *announced; /* the last file named on standard error */
};

bool live_start(struct live *live, struct tool *tool, const struct live_options *options,
                const char *media);

/* Changes the media. If the new one does not load, the old one goes on. */
void live_load(struct live *live, const char *media);

/* Call once for each frame of real time. Returns whether the machine has run. */
bool live_tick(struct live *live);

/* Takes the function keys that both front ends have, and passes the rest to the machine. */
void live_key(struct live *live, uint32_t id, uint32_t key, bool repeat);
void live_paste(struct live *live, const char *text);
void live_notice(struct live *live, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends the keys, with `own_keys` for those of the front end, and the machine's keyboard. */
void live_help(const struct live *live, const char *own_keys, struct buf *text);

/* Writes whatever is still to be written, and releases everything. */
void live_finish(struct live *live);

#endif
