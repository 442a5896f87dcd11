/*
 * The ZX80's video circuit, and the television that it drives. The Z80 makes the whole signal:
 * an interrupt starts a scan line, IN and OUT start and end a sync pulse, and each character that
 * it fetches is eight pixels. Times are T-states since power on. It knows nothing of the board.
 *
 * A long pulse ends a field. If that field had from 200 to 400 lines, it is shown until two more
 * could have passed; so a game that draws a field every 20 ms has a picture, and SAVE has none.
 *
 * Not emulated: a picture that rolls or tears. The set locks to every sync pulse at once.
 */
#ifndef PLAYER_MACHINES_ZX80_HARDWARE_TV_H
#define PLAYER_MACHINES_ZX80_HARDWARE_TV_H

#include "player/machine/machine.h"

#define TV_LINE_CYCLES 207
#define TV_ROWS 24
#define TV_COLUMNS 32
#define TV_PAL_BORDER 56 /* the lines above the firmware's text */
#define TV_NTSC_BORDER 32
#define TV_LINES 320
#define TV_CELLS 40 /* across the picture, with its border */

struct tv_field {
    uint8_t pixels[TV_LINES][TV_CELLS];        /* a set bit is black */
    uint8_t codes[TV_LINES / 8 + 1][TV_CELLS]; /* the characters among them */
    unsigned lines;
};

struct tv {
    struct tv_field fields[2];
    unsigned drawing; /* which of them the beam is in; the other is whole */
    unsigned line;
    uint64_t line_start, sync_start;
    uint64_t first_line_by; /* a sync pulse before then starts line 1, whatever its phase */
    uint64_t locked_until;  /* the whole field is on show until then */
    bool in_sync;
    bool has_steady_lines; /* as on the ZX81, whose counter starts them: a short pulse does not */
    bool field_is_fresh;   /* the beam's field began with a sync pulse since zx80_tv_forget() */
    uint8_t glyph_row;     /* the circuit's three-bit counter */
};

void zx80_tv_start_line(struct tv *tv, uint64_t now);
void zx80_tv_start_sync(struct tv *tv, uint64_t now);
void zx80_tv_end_sync(struct tv *tv, uint64_t now);

/* `pattern` is the font's byte for row `glyph_row` of the character. */
void zx80_tv_draw(struct tv *tv, uint64_t now, uint8_t code, uint8_t pattern);

/* Drops the picture on show, which the machine has overtaken. */
void zx80_tv_forget(struct tv *tv);

/* The field on show, or NULL without a steady signal. */
const struct tv_field *zx80_tv_shown(const struct tv *tv, uint64_t now);

/* Draws a field as the firmware would from these characters. `font` has 8 bytes for each of 64. */
void zx80_tv_compose(struct tv_field *field, const struct screen *screen, const uint8_t *font);

/* Says where the rows of text are in the picture. */
void zx80_tv_place_rows(struct screen *screen);
void zx80_tv_read_text(const struct tv_field *field, struct screen *screen);
void zx80_tv_read_picture(const struct tv_field *field, struct picture *picture);

#endif
