#include "player/machines/zx80/firmware/print.h"

#include "player/machines/zx80/firmware/store.h"

/* As for zx80_fits(). */
#define DEPTH_OF_NEWLINE 6
#define DEPTH_OF_TEXT 8
#define DEPTH_OF_NUMBER 14

#define ZONE_WIDTH 8

void zx80_print_finish(struct zx80 *m, struct pen pen, bool was_written)
{
    spend(m, COST_ITEM, 1);
    if (was_written)
        zx80_store_pen(m, pen);
    else
        set_report(m, REPORT_SCREEN_FULL);
}

static bool put_string(struct zx80 *m, struct pen *pen, uint16_t text)
{
    for (unsigned code; (code = zx80_peek(m, text)) != ZX80_QUOTE; text++) {
        if (!(zx80_is_glyph(code) ? zx80_put : zx80_put_token)(m, pen, code, DEPTH_OF_TEXT))
            return false;
    }
    return true;
}

static void print_comma(struct zx80 *m)
{
    struct pen pen = zx80_load_pen(m);
    bool was_written;
    set_flag(m, ZX80_FLAG_AFTER_KEYWORD, true);
    do
        was_written = zx80_put(m, &pen, ZX80_SPACE, DEPTH_OF_TEXT);
    while (was_written && pen.column % ZONE_WIDTH != ZX80_FIRST_COLUMN % ZONE_WIDTH);
    zx80_print_finish(m, pen, was_written);
}

static void print_newline(struct zx80 *m)
{
    struct pen pen = zx80_load_pen(m);
    bool was_written = zx80_put_plain(m, &pen, ZX80_NEWLINE, DEPTH_OF_NEWLINE);
    zx80_print_finish(m, pen, was_written);
}

/* Passes separators up to the next item. One at the end of the line holds the row. */
static void print_separators(struct zx80 *m)
{
    for (;;) {
        if (accept_code(m, ZX80_COMMA))
            print_comma(m);
        else if (!accept_code(m, ZX80_SEMICOLON))
            break;
    }
    if (current_code(m) != ZX80_NEWLINE)
        zx80_start_expression(m, FOR_PRINT, 0);
}

void zx80_print_start(struct zx80 *m)
{
    if (current_code(m) == ZX80_NEWLINE)
        print_newline(m);
    else
        print_separators(m);
}

/* After an error the items are dropped, but the commas still pad and the row still ends. */
void zx80_print_item(struct zx80 *m, const struct outcome *item)
{
    if (!has_failed(m)) {
        struct pen pen = zx80_load_pen(m);
        bool was_written = item->is_string
                               ? put_string(m, &pen, item->value)
                               : zx80_put_number(m, &pen, (int16_t)item->value, DEPTH_OF_NUMBER);
        zx80_print_finish(m, pen, was_written);
    }
    if (current_code(m) == ZX80_SEMICOLON || current_code(m) == ZX80_COMMA)
        print_separators(m);
    else
        print_newline(m);
}
