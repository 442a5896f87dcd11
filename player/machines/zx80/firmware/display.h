/*
 * The firmware's part in making a picture, and the wait for a key that goes with it. The Z80 draws
 * by running the display file; these steps come between its rows, and take exactly as long as the
 * original's, because flicker-free games count on that.
 */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_DISPLAY_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_DISPLAY_H

#include "player/machines/zx80/firmware/basic.h"

/* Starts to draw B rows from HL, the first of C scan lines and with A in R. */
void zx80_draw_rows(struct zx80 *m);

/* The same, with the height of the border for C. */
void zx80_draw_border_and_rows(struct zx80 *m);

/* The interrupt at the end of each scan line. */
void zx80_end_scan_line(struct zx80 *m);

/* Ends the sync pulse, draws the display file, and goes on to wait for a key. */
void zx80_draw_frame(struct zx80 *m);

/* Shows the display file until a key is pressed, and goes on at `then` with the keys in BC. */
void zx80_wait_for_key(struct zx80 *m, enum place then);

/* The code for what that leaves in BC; -1 unless it is one key, with or without SHIFT. */
int zx80_key_in_matrix(unsigned matrix);

/* PLACE_LOWER_BORDER. */
void zx80_draw_lower_border(struct zx80 *m);

/* PLACE_KEY_SCAN. */
void zx80_scan_keys(struct zx80 *m);

#endif
