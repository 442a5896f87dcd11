/* Playing by hand: everything that the window and the terminal have in common. */
#ifndef PLAYER_LIVE_LIVE_H
#define PLAYER_LIVE_LIVE_H

#include "player/live/controls.h"
#include "player/live/help.h"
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
    struct settings settings; /* those of the options that suit the present media */
    const struct family *first_family;
    const char *media;
    uint64_t media_stamp, seen_stamp;

    struct session session;
    struct watch watch; /* has the last frame's picture and sound */
    struct controls controls;
    struct history history;
    struct journal journal;
    struct keeper keeper;

    bool paused, fast, helping;
    struct machine_status status; /* after the last frame */
    unsigned ticks;
    char notice[400]; /* for the front end to show while `notice_ticks` lasts */
    unsigned notice_ticks;
};

bool live_start(struct live *live, struct tool *tool, const struct live_options *options,
                const char *media);

/* Changes to other media. If that does not load, the old one goes on. */
void live_open(struct live *live, const char *media);

/* Call once for each frame of real time. Returns whether the machine has run. */
bool live_tick(struct live *live);

/* Takes the function keys that both front ends have, and passes the rest to the machine. */
void live_key(struct live *live, uint32_t id, uint32_t key, bool repeat);
void live_paste(struct live *live, const char *text);
void live_notice(struct live *live, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fills an empty page with the help or the notice, if either is up. */
void live_overlay(const struct live *live, const struct shortcut *own, unsigned notice_columns,
                  struct page *page);

/* Writes whatever is still to be written, and releases everything. */
void live_finish(struct live *live);

#endif
