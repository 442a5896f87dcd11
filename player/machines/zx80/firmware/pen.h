/* Writing into the display file, which holds each row as only its characters and a NEWLINE. */
#ifndef PLAYER_MACHINES_ZX80_FIRMWARE_PEN_H
#define PLAYER_MACHINES_ZX80_FIRMWARE_PEN_H

#include "player/machines/zx80/firmware/basic.h"

/* A place to write. Until it is stored, the machine takes no notice of what has been written. */
struct pen {
    uint16_t address;
    uint8_t column, row; /* they count down, as ZX80_COLUMN and ZX80_ROW do */
};

/* The place where PRINT goes on. */
struct pen zx80_load_pen(const struct zx80 *m);
void zx80_store_pen(struct zx80 *m, struct pen pen);
struct pen zx80_clear_screen(struct zx80 *m);

/* Adds the pen's remaining rows, empty, and ends the display file there. */
void zx80_complete_screen(struct zx80 *m, struct pen *pen);

/*
 * Each of these returns false when the screen or the memory is full. `depth` is as for
 * zx80_fits(). Any code with bit 6 set ends the row.
 */
bool zx80_put(struct zx80 *m, struct pen *pen, unsigned code, unsigned depth);

/* The same, and unless it is a space, a keyword after it gets one. */
bool zx80_put_plain(struct zx80 *m, struct pen *pen, unsigned code, unsigned depth);

/* Spells a token out; any other code is a question mark. */
bool zx80_put_token(struct zx80 *m, struct pen *pen, unsigned code, unsigned depth);
bool zx80_put_number(struct zx80 *m, struct pen *pen, int number, unsigned depth);
bool zx80_put_line_number(struct zx80 *m, struct pen *pen, unsigned number, unsigned depth);

#define NUMBER_CODES 6

/* Writes a number's codes, and returns how many. */
unsigned zx80_spell_number(struct zx80 *m, int number, uint8_t codes[NUMBER_CODES]);

#endif
