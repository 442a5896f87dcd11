/* Writing scripts. */
#ifndef PLAYER_SCRIPT_WRITE_H
#define PLAYER_SCRIPT_WRITE_H

#include "player/host/settings.h"

/* The `set` lines and the `load`, for a script that will be stored at `path`. */
void write_opening(struct buf *script, const char *path, const struct settings *settings,
                   const char *media);

/* A space, and a file's name in quotes. */
void write_name(struct buf *script, const char *name);

/* A `type` line for text in the machine's spelling, in which a line end is ENTER. */
void write_typing(struct buf *script, const char *text);

/* "joy 0 up+fire", with no line end. */
void write_joystick(struct buf *script, unsigned port, unsigned directions);

#endif
