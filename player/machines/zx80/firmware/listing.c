#include "player/machines/zx80/firmware/listing.h"

#include "player/machines/zx80/firmware/pen.h"
#include "player/machines/zx80/firmware/store.h"

/* As for zx80_fits(). */
#define DEPTH_OF_NEWLINE 4
#define DEPTH_OF_TEXT 6
#define DEPTH_OF_NUMBER 12

#define FIRST_TOKEN 0xC0

unsigned zx80_line_near(const struct zx80 *m, unsigned address, unsigned previous)
{
    if (zx80_is_line_number(zx80_line_number(m, address)))
        return zx80_line_number(m, address);
    return zx80_is_line_number(zx80_line_number(m, previous)) ? zx80_line_number(m, previous) : 0;
}

unsigned zx80_line_after(struct zx80 *m, unsigned number)
{
    struct zx80_found_line found = zx80_find_line(m, (uint16_t)(number + 1));
    return zx80_line_near(m, found.address, found.previous);
}

/* Lists from `*at` to the next code from 64 to 127, which is NEWLINE in a healthy line. */
static bool list_text(struct zx80 *m, struct pen *pen, uint16_t *at)
{
    set_flag(m, ZX80_FLAG_AFTER_KEYWORD, true);
    for (bool fits = true; fits;) {
        if (*at == zx80_word(m, ZX80_X_PTR) &&
            !zx80_put(m, pen, ZX80_INVERSE + ZX80_LETTER('S'), DEPTH_OF_TEXT))
            return false;
        unsigned code = zx80_peek(m, (*at)++);
        if (code == CURSOR_CODE)
            fits = zx80_put(m, pen, code + !has_flag(m, ZX80_FLAG_KEYWORD_DUE), DEPTH_OF_TEXT);
        else if (code >= FIRST_TOKEN)
            fits = zx80_put_token(m, pen, code, DEPTH_OF_TEXT);
        else if (zx80_is_glyph(code))
            fits = zx80_put_plain(m, pen, code, DEPTH_OF_TEXT);
        else
            return zx80_put_plain(m, pen, code, DEPTH_OF_NEWLINE);
    }
    return false;
}

static bool list_line(struct zx80 *m, struct pen *pen, uint16_t *at)
{
    unsigned number = zx80_line_number(m, *at);
    if (!zx80_is_line_number(number))
        return false;
    ++*at;
    if (!zx80_put_line_number(m, pen, number, DEPTH_OF_NUMBER))
        return false;
    ++*at;
    bool is_marked = number == zx80_word(m, ZX80_E_PPC);
    return zx80_put(m, pen, is_marked ? ZX80_INVERSE + ZX80_ARROW : ZX80_SPACE, DEPTH_OF_TEXT) &&
           list_text(m, pen, at);
}

/* Scrolls by a line if the listing came near the marked one, and else jumps to just before it. */
static void scroll(struct zx80 *m, unsigned reached)
{
    unsigned previous = zx80_find_line(m, zx80_word(m, ZX80_E_PPC)).previous;
    zx80_set_word(m, ZX80_S_TOP,
                  reached >= previous ? zx80_line_after(m, zx80_word(m, ZX80_S_TOP))
                                      : zx80_line_number(m, previous));
}

void zx80_draw_listing(struct zx80 *m)
{
    zx80_watch_edit(m);
    spend(m, COST_ITEM, 1);
    struct pen pen = zx80_clear_screen(m);
    if (zx80_byte(m, ZX80_DF_SZ) >= TV_ROWS) {
        m->cpu.pc = PLACE_EDIT_LINE;
        return;
    }
    pen.row = TV_ROWS - zx80_byte(m, ZX80_DF_SZ);
    unsigned marked = zx80_word(m, ZX80_E_PPC);
    zx80_set_word(m, ZX80_S_TOP, MIN(zx80_word(m, ZX80_S_TOP), marked));

    uint16_t at = zx80_find_line(m, zx80_word(m, ZX80_S_TOP)).address;
    bool falls_short = false;
    do {
        unsigned number = zx80_line_number(m, at);
        falls_short = number == marked ? falls_short : number < marked;
    } while (list_line(m, &pen, &at));
    if (falls_short) {
        scroll(m, at);
        return;
    }
    zx80_complete_screen(m, &pen);
    zx80_set_word(m, ZX80_DF_EA, pen.address);
    m->cpu.pc = PLACE_EDIT_LINE;
}

bool zx80_draw_edit_line(struct zx80 *m)
{
    /* As if after a full row, so that it starts one of its own. */
    struct pen pen = { zx80_word(m, ZX80_DF_EA), 1, zx80_byte(m, ZX80_DF_SZ) };
    uint16_t at = zx80_word(m, ZX80_E_LINE);
    if (!list_text(m, &pen, &at)) {
        uint8_t rows = zx80_byte(m, ZX80_DF_SZ) + 1;
        zx80_set_byte(m, ZX80_DF_SZ, MIN(rows, TV_ROWS));
        if (rows <= TV_ROWS)
            return false;
    }
    zx80_complete_screen(m, &pen);
    return true;
}
