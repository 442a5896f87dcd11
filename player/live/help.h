/* The page that F1 shows. */
#ifndef PLAYER_LIVE_HELP_H
#define PLAYER_LIVE_HELP_H

#include "player/live/page.h"
#include "player/machine/machine.h"

/* A list of these ends with one that has no key. */
struct shortcut {
    const char *key, *action;
};

/* The keys, with `own` for those of the front end, and the machine's keyboard. */
void help_write(struct page *page, const struct machine *machine, const struct shortcut *own);

#endif
