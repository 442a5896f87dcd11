/* The editor's screen: the program above, and the edit line below. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_LISTING_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_LISTING_H

#include "player/machines/zx80/firmware/basic.h"

/* PLACE_LISTING. It stays there while it scrolls towards the marked line. */
void zx80_draw_listing(struct zx80 *m);

/* Draws the edit line, which has been checked. False if the listing must first make way for it. */
bool zx80_draw_edit_line(struct zx80 *m);

/* The number of the line after this one, or of the last. */
unsigned zx80_line_after(struct zx80 *m, unsigned number);

/* The number of the line at the address, or else of the one before it; 0 if there is neither. */
unsigned zx80_line_near(const struct zx80 *m, unsigned address, unsigned previous);

#endif
