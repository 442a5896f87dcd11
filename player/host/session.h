/* A machine that has been powered on from the host's files, with its source map. */
#ifndef PLAYER_HOST_SESSION_H
#define PLAYER_HOST_SESSION_H

#include "common/media/srcmap.h"
#include "player/host/settings.h"

#define W_STALE_MAP "stale-map"

struct session {
    struct tool *tool;
    struct machine *machine;
    const char *name;  /* of the media, or of the cartridge when there is none */
    struct srcmap map; /* empty without one */
};

/* `media_path` may be NULL when the settings name a cartridge or a machine. */
bool session_open(struct session *session, struct tool *tool, const struct settings *settings,
                  const char *media_path);

/* The same, for media that is already in memory. */
bool session_open_bytes(struct session *session, struct tool *tool, const struct settings *settings,
                        struct named_bytes media);

/* Also safe on a zeroed session, and on one that failed to open. */
void session_close(struct session *session);

/* Writes the screen: a picture for a name that ends in .png, otherwise text. */
bool session_save_screen(struct session *session, const char *path);

#endif
