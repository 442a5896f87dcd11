/* A journal, written as a script. */
#ifndef PLAYER_LIVE_SCRIBE_H
#define PLAYER_LIVE_SCRIBE_H

#include "player/host/session.h"
#include "player/live/journal.h"

/* Writes a script that replays to the session's present screen, and that screen beside it. */
bool scribe_write(const struct journal *journal, struct session *session,
                  const struct settings *settings, const char *media, const char *path);

#endif
