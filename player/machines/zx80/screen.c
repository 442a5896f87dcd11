#include "player/machines/zx80/screen.h"

#include "player/machines/zx80/core/watch.h"

static void read_display_file(const struct zx80 *m, struct screen *screen)
{
    unsigned at = zx80_word(m, ZX80_D_FILE);
    unsigned end = zx80_word(m, ZX80_DF_END);
    if (at < ZX80_PROGRAM || zx80_peek(m, at) != ZX80_NEWLINE)
        return;
    /* While a program runs, what lies past DF_EA is left over from an answer to INPUT. */
    if (m->watch.is_waiting)
        end = at + (TV_ROWS + 1) * (TV_COLUMNS + 1);
    else if (m->watch.is_interpreting || zx80_has_stopped(m))
        end = zx80_word(m, ZX80_DF_EA);
    unsigned row = 0;
    unsigned column = 0;
    for (at++; at < end && row < TV_ROWS; at++) {
        unsigned code = zx80_peek(m, at);
        if (code == ZX80_NEWLINE) {
            row++;
            column = 0;
        } else if (column < TV_COLUMNS && zx80_is_glyph(code)) {
            screen->cells[row][column++] = (uint16_t)code;
        }
    }
}

void zx80_read_screen(const struct zx80 *m, struct screen *screen)
{
    const struct tv_field *field = zx80_tv_shown(&m->tv, zx80_now(m));
    *screen = (struct screen){ .rows = TV_ROWS, .columns = TV_COLUMNS };
    zx80_tv_place_rows(screen);
    if (field != NULL)
        zx80_tv_read_text(field, screen);
    else
        read_display_file(m, screen);
}

void zx80_read_picture(const struct zx80 *m, struct picture *picture)
{
    const struct tv_field *field = zx80_tv_shown(&m->tv, zx80_now(m));
    struct tv_field composed;
    if (field == NULL) {
        struct screen screen;
        zx80_read_screen(m, &screen);
        zx80_tv_compose(&composed, &screen, &m->rom[ZX80_FONT]);
        field = &composed;
    }
    zx80_tv_read_picture(field, picture);
}
