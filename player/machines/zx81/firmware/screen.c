/*
 * Writes to the display file. A row may be short, as all are in 1K and after SCROLL, so a glyph
 * that lands on a NEWLINE is inserted before it, and everything above the screen moves.
 */
#include "player/machines/zx81/firmware/basic.h"

/* As for zx81_need_room(). */
#define DEPTH_OF_GLYPH 14
#define DEPTH_OF_LINE_NUMBER 4 /* beyond that of a glyph */
#define DEPTH_OF_PLOT 12
#define DEPTH_OF_PADDING 10

#define PRINTED_ROWS 22
#define ZONE_WIDTH 16
#define PRINTER_START 0x3C /* the low byte of ZX81_PRBUFF, which PR_CC holds */

static bool is_for_printer(const struct zx81 *m)
{
    return has_bit(m, ZX81_FLAGS, ZX81_FLAG_PRINTER);
}

/* Rows are counted from the end of the file. Returns the address of the row's first byte. */
static unsigned find_row(struct zx81 *m, unsigned row)
{
    unsigned end = zx81_word(m, ZX81_VARS);
    unsigned at = end;
    for (unsigned newlines = 0; newlines <= (uint8_t)row;) {
        /* A full row can be passed at once. */
        struct bytes before = zx81_ram(m, at - 1 - ZX81_COLUMNS, at);
        if (before.len == ZX81_COLUMNS + 1 && before.data[0] == ZX81_NEWLINE &&
            memchr(before.data + 1, ZX81_NEWLINE, ZX81_COLUMNS) == NULL)
            at -= ZX81_COLUMNS;
        newlines += zx81_peek(m, --at) == ZX81_NEWLINE;
    }
    spend(m, COST_ROW_PASSED, (uint8_t)row);
    spend(m, COST_CELL_PASSED, (uint16_t)(end - at));
    return (uint16_t)(at + 1);
}

/* How many of the `most` bytes from there come before a NEWLINE. */
static unsigned row_length(const struct zx81 *m, unsigned start, unsigned most)
{
    struct bytes row = zx81_ram(m, start, start + most);
    const uint8_t *end = memchr(row.data, ZX81_NEWLINE, row.len);
    return end != NULL ? (unsigned)(end - row.data) : most;
}

void zx81_locate(struct zx81 *m, unsigned row, unsigned column)
{
    unsigned wanted = (uint8_t)(FIRST_COLUMN - column);
    unsigned start = find_row(m, row);
    unsigned len = row_length(m, start, wanted);
    spend(m, COST_LOCATE, 1);
    spend(m, COST_COLUMN_PASSED, len);
    zx81_set_byte(m, ZX81_ROW, row);
    zx81_set_byte(m, ZX81_COLUMN, column);
    zx81_set_word(m, ZX81_DF_CC, start + len);
    if (len == wanted || wanted == ZX81_COLUMNS)
        return;
    zx81_insert(m, start + len, wanted - len, DEPTH_OF_PADDING);
    zx81_fill(m, start + len, ZX81_SPACE, wanted - len);
    spend(m, COST_PAD, 1);
    spend(m, COST_CELL_PADDED, wanted - len);
    zx81_set_word(m, ZX81_DF_CC, start + wanted);
}

static void check_row(struct zx81 *m, unsigned row)
{
    if (row <= zx81_byte(m, ZX81_DF_SZ))
        zx81_fail(m, REPORT_SCREEN_FULL);
}

static void write_glyph(struct zx81 *m, unsigned glyph, unsigned depth)
{
    unsigned at = zx81_word(m, ZX81_DF_CC);
    if (zx81_peek(m, at) == ZX81_NEWLINE) {
        spend(m, COST_GLYPH_INSERTED, 1);
        zx81_insert(m, at, 1, depth);
    }
    zx81_poke(m, at, glyph);
    zx81_set_word(m, ZX81_DF_CC, at + 1);
    zx81_set_byte(m, ZX81_COLUMN, zx81_byte(m, ZX81_COLUMN) - 1U);
}

static void put_on_screen(struct zx81 *m, unsigned code, unsigned depth)
{
    unsigned row = zx81_byte(m, ZX81_ROW);
    if (row == zx81_byte(m, ZX81_DF_SZ))
        zx81_fail(m, REPORT_SCREEN_FULL);
    if (code == ZX81_NEWLINE) {
        spend(m, COST_NEWLINE, 1);
        set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, true);
        zx81_locate(m, row - 1, FIRST_COLUMN);
        return;
    }
    if (zx81_byte(m, ZX81_COLUMN) == 1) {
        spend(m, COST_WRAP, 1);
        if (--row == zx81_byte(m, ZX81_DF_SZ))
            zx81_fail(m, REPORT_SCREEN_FULL);
        zx81_set_word(m, ZX81_COLUMN, row << 8 | FIRST_COLUMN);
        zx81_set_word(m, ZX81_DF_CC, zx81_word(m, ZX81_DF_CC) + 1U);
    }
    spend(m, code == ZX81_SPACE ? COST_SPACE_GLYPH : COST_GLYPH, 1);
    write_glyph(m, code, depth);
}

void zx81_flush_printer(struct zx81 *m)
{
    zx81_stop_display(m);
    spend(m, COST_FLUSH_PRINTER, 1);
    zx81_fill(m, ZX81_PRBUFF, ZX81_SPACE, ZX81_COLUMNS);
    zx81_poke(m, ZX81_PRBUFF + ZX81_COLUMNS, ZX81_NEWLINE);
    zx81_set_byte(m, ZX81_PR_CC, PRINTER_IS_IDLE | PRINTER_START);
    zx81_resume_display(m);
}

static unsigned printer_column(const struct zx81 *m)
{
    return (uint8_t)((zx81_byte(m, ZX81_PR_CC) & ~PRINTER_IS_IDLE) - PRINTER_START);
}

static void put_in_printer(struct zx81 *m, unsigned code)
{
    if (code == ZX81_NEWLINE || printer_column(m) >= ZX81_COLUMNS)
        zx81_flush_printer(m);
    if (code == ZX81_NEWLINE)
        return;
    spend(m, COST_PRINTER_GLYPH, 1);
    zx81_poke(m, ZX81_PRBUFF + printer_column(m), code);
    zx81_set_byte(m, ZX81_PR_CC, PRINTER_START + printer_column(m) + 1);
}

void zx81_put(struct zx81 *m, unsigned code)
{
    if (code != ZX81_SPACE)
        set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, false);
    if (is_for_printer(m)) {
        put_in_printer(m, code);
        return;
    }
    put_on_screen(m, code, DEPTH_OF_GLYPH);
    zx80_watch_print(&m->base, code);
}

static void print_token(struct zx81 *m, unsigned code)
{
    const char *text = zx81_token_text(code);
    spend(m, text != NULL ? COST_TOKEN : COST_NO_TOKEN, 1);
    if (text != NULL)
        spend(m, COST_TOKEN_PASSED, code >= ZX81_QUOTE_IMAGE ? code - ZX81_QUOTE_IMAGE : code);
    if (zx81_has_space_before(code) && !has_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD))
        zx81_put(m, ZX81_SPACE);
    for (text = text != NULL ? text : "?"; *text != '\0'; text++) {
        spend(m, COST_TOKEN_CODE, 1);
        zx81_put(m, (unsigned)zx8x_glyph(&zx81_glyphs, (uint8_t)*text));
    }
    if (zx81_has_space_after(code)) {
        spend(m, COST_TOKEN_SPACE, 1 + zx81_has_space_before(code));
        set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, true);
        zx81_put(m, ZX81_SPACE);
    }
}

void zx81_print_code(struct zx81 *m, unsigned code)
{
    if (zx80_is_glyph(code))
        zx81_put(m, code);
    else
        print_token(m, code);
}

/* X_PTR follows the text if printing moves it. */
void zx81_print_string(struct zx81 *m, struct zx81_string string)
{
    zx81_set_word(m, ZX81_X_PTR, string.address);
    for (unsigned i = 0; i < string.len; i++) {
        unsigned code = zx81_peek(m, zx81_word(m, ZX81_X_PTR) + i);
        spend(m, COST_PRINT_CODE, 1);
        zx81_print_code(m, code == ZX81_QUOTE_IMAGE ? ZX81_QUOTE : code);
    }
}

void zx81_start_number(struct zx81 *m)
{
    uint8_t codes[ZX81_LONGEST_NUMBER];
    zx81_spell_number(m, zx81_pop_number(m), codes);
}

void zx81_finish_number(struct zx81 *m)
{
    uint8_t codes[ZX81_LONGEST_NUMBER];
    size_t len = zx81_format_number(zx81_get_number(m, zx81_word(m, ZX81_STKEND)), codes);
    for (size_t i = 0; i < len; i++)
        zx81_put(m, codes[i]);
}

void zx81_print_line_number(struct zx81 *m, unsigned number, unsigned width)
{
    spend(m, COST_LINE_NUMBER, 1);
    cpu_of(m)->sp -= DEPTH_OF_LINE_NUMBER;
    for (unsigned unit = 1000, place = 4; unit > 0; unit /= 10, place--) {
        unsigned digit = unit == 1000 ? number / unit : number / unit % 10;
        if (number >= unit || unit == 1)
            zx81_put(m, ZX81_0 + digit);
        else if (place <= width)
            zx81_put(m, ZX81_SPACE);
    }
    cpu_of(m)->sp += DEPTH_OF_LINE_NUMBER;
}

static void go_to_column(struct zx81 *m, unsigned row, unsigned column)
{
    if (is_for_printer(m)) {
        if (column < printer_column(m))
            zx81_flush_printer(m);
        zx81_set_byte(m, ZX81_PR_CC, PRINTER_START + column);
        return;
    }
    check_row(m, row);
    zx81_locate(m, row, FIRST_COLUMN - column);
}

void zx81_print_at(struct zx81 *m, unsigned row, unsigned column)
{
    spend(m, COST_AT, 1);
    if (row >= ZX81_ROWS)
        zx81_fail(m, REPORT_OUT_OF_RANGE);
    check_row(m, ZX81_ROWS - row);
    if (column >= ZX81_COLUMNS)
        zx81_fail(m, REPORT_OUT_OF_RANGE);
    go_to_column(m, ZX81_ROWS - row, column);
}

static unsigned current_column(const struct zx81 *m)
{
    return is_for_printer(m) ? printer_column(m)
                             : (uint8_t)(FIRST_COLUMN - zx81_byte(m, ZX81_COLUMN));
}

void zx81_tab(struct zx81 *m, unsigned column)
{
    column %= ZX81_COLUMNS;
    spend(m, COST_TAB, 1);
    set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, true);
    go_to_column(m, zx81_byte(m, ZX81_ROW) - (column < current_column(m)), column);
}

void zx81_comma(struct zx81 *m)
{
    spend(m, COST_COMMA, 1);
    set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, true);
    zx81_put(m, ZX81_SPACE);
    unsigned column = current_column(m) <= ZONE_WIDTH ? ZONE_WIDTH : ZX81_COLUMNS;
    if (is_for_printer(m))
        zx81_set_byte(m, ZX81_PR_CC, PRINTER_START + column);
    else
        zx81_locate(m, zx81_byte(m, ZX81_ROW), FIRST_COLUMN - column);
}

/* The same as a row of spaces printed one by one, but quicker. It leaves DF_CC on the next row. */
static void blank_row(struct zx81 *m)
{
    unsigned start = zx81_word(m, ZX81_DF_CC);
    unsigned len = row_length(m, start, ZX81_COLUMNS);
    zx81_fill(m, start, ZX81_SPACE, len);
    spend(m, COST_ROW_BLANKED, 1);
    if (len < ZX81_COLUMNS) {
        unsigned above = (uint16_t)(zx81_word(m, ZX81_STKEND) + 1 - start - len);
        spend(m, COST_CELL_ADDED, ZX81_COLUMNS - len);
        spend(m, COST_BYTE_MOVED, (ZX81_COLUMNS - len - 1) * above);
        zx81_insert(m, start + len, ZX81_COLUMNS - len, DEPTH_OF_GLYPH);
        zx81_fill(m, start + len, ZX81_SPACE, ZX81_COLUMNS - len);
    }
    zx81_set_word(m, ZX81_DF_CC, start + ZX81_COLUMNS + 1);
}

void zx81_clear_rows(struct zx81 *m, unsigned count)
{
    set_bit(m, ZX81_FLAGS, ZX81_FLAG_PRINTER, false);
    zx81_locate(m, count, FIRST_COLUMN);
    if (zx81_word(m, ZX81_RAMTOP) >= ZX81_FULL_DISPLAY_RAMTOP) {
        spend(m, COST_BLANK, 1);
        for (unsigned row = count; row > 0; row--)
            blank_row(m);
        zx81_locate(m, count, FIRST_COLUMN);
        return;
    }
    unsigned start = zx81_word(m, ZX81_DF_CC);
    spend(m, COST_COLLAPSE, 1);
    zx81_remove(m, start, (uint16_t)(zx81_word(m, ZX81_VARS) - start - count));
    zx81_fill(m, start, ZX81_NEWLINE, count);
}

void zx81_clear_screen(struct zx81 *m)
{
    zx81_clear_rows(m, ZX81_ROWS);
}

/* A cell's quarters are bits 1, 2, 4 and 8, and the last is made by inverting the others. */
void zx81_plot(struct zx81 *m, unsigned x, unsigned y, bool is_black)
{
    zx81_set_word(m, ZX81_COORDS, y << 8 | x);
    if (y >= 2 * PRINTED_ROWS)
        zx81_fail(m, REPORT_OUT_OF_RANGE);
    zx81_print_at(m, PRINTED_ROWS - 1 - y / 2, x / 2);
    unsigned old = zx81_peek(m, zx81_word(m, ZX81_DF_CC));
    unsigned quarters = old % ZX81_INVERSE >= ZX81_GREY ? 0
                        : old >= ZX81_INVERSE           ? (old ^ 0x8F)
                                                        : old;
    unsigned quarter = 1U << (x % 2 + (y % 2 == 0 ? 2 : 0));
    quarters = is_black ? quarters | quarter : quarters & ~quarter;
    spend(m, COST_PLOT, 1);
    unsigned glyph = quarters >= 8 ? quarters ^ 0x8F : quarters;
    if (glyph != ZX81_SPACE)
        set_bit(m, ZX81_FLAGS, ZX81_FLAG_AFTER_KEYWORD, false);
    put_on_screen(m, glyph, DEPTH_OF_PLOT);
}

void zx81_scroll(struct zx81 *m)
{
    unsigned row = zx81_byte(m, ZX81_DF_SZ);
    spend(m, COST_SCROLL, 1);
    zx81_locate(m, row, FIRST_COLUMN);
    unsigned at = zx81_word(m, ZX81_DF_CC);
    zx81_insert(m, at, 1, DEPTH_OF_GLYPH);
    zx81_poke(m, at, ZX81_NEWLINE);
    zx81_set_byte(m, ZX81_ROW, row + 1);
    unsigned top = zx81_word(m, ZX81_D_FILE) + 1U;
    unsigned len = row_length(m, top, ZX81_MAX_RAM);
    spend(m, COST_COLUMN_PASSED, len);
    zx81_remove(m, top, len + 1);
}
