/* The screen as text. */
#ifndef PLAYER_MACHINE_SCREEN_H
#define PLAYER_MACHINE_SCREEN_H

#include "player/machine/machine.h"

/* Appends one line a row, without trailing spaces. A cell with no character is U+FFFD. */
void screen_text(const struct machine *machine, struct buf *text);

/* Appends the spelling of some cells. */
void screen_spell(const struct charset *charset, const uint16_t *cells, size_t count,
                  struct buf *text);

/* Whether these codes start at a cell. Like printing, they may run on into the next row. */
bool screen_has_at(const struct screen *screen, struct bytes codes, unsigned row, unsigned column);

/* The first place where they start. */
bool screen_find(const struct screen *screen, struct bytes codes, unsigned *row, unsigned *column);

#endif
