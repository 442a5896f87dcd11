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

    /* After a crash, the last instruction of the program's own that ran; or -1. */
    int32_t last_address;
    struct machine *checkpoint; /* a little before now, to find that out */
};

/* `media_path` may be NULL when the settings name a cartridge or a machine. */
bool session_open(struct session *session, struct tool *tool, const struct settings *settings,
                  const char *media_path);

/* Runs one frame. `output` may be NULL. */
void session_step(struct session *session, const struct frame_output *output);

/* Call after changing the machine in any way but its inputs and typing. */
void session_changed(struct session *session);

/* Goes back to a copy that was made of this session's machine. The machine stays where it is. */
void session_restore(struct session *session, const struct machine *copy);

/* Also safe on a zeroed session, and on one that failed to open. */
void session_close(struct session *session);

/* One of the map's files. It is a help, not a need: if it has gone, NULL and no complaint. */
const struct source *session_listing(struct session *session, size_t index);

/* Writes the screen: a picture for a name that ends in .png, otherwise text. */
bool session_save_screen(struct session *session, const char *path);

#endif
