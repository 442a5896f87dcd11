/* The line editor, for commands, program lines and answers to INPUT. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_EDITOR_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_EDITOR_H

#include "player/machines/zx80/firmware/basic.h"

/* PLACE_COMMAND. */
void zx80_start_command(struct zx80 *m);

/* PLACE_EDIT_LINE. */
void zx80_show_edit_line(struct zx80 *m);

/* PLACE_KEY. A code of -1 does nothing. */
void zx80_take_key(struct zx80 *m, int code);

#endif
