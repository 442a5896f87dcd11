/* PRINT, and all writing into the display file, where a row is only its characters and a NEWLINE.
 */
#include "player/machines/zx80/firmware/basic.h"

/* As for zx80_fits(). */
#define DEPTH_OF_NEWLINE 6
#define DEPTH_OF_TEXT 8
#define DEPTH_OF_NUMBER 14

#define ZONE_WIDTH 8

/* The letters of a token are written from a call further down than the space that ends it. */
#define SPELLING_DEPTH 2

struct zx80_position zx80_load_position(const struct zx80 *m)
{
    return (struct zx80_position){ zx80_word(m, ZX80_DF_EA), zx80_byte(m, ZX80_COLUMN),
                                   zx80_byte(m, ZX80_ROW) };
}

static void store_position(struct zx80 *m, struct zx80_position pos)
{
    zx80_set_word(m, ZX80_DF_EA, pos.address);
    zx80_set_word(m, ZX80_DF_END, pos.address);
    zx80_set_byte(m, ZX80_COLUMN, pos.column);
    zx80_set_byte(m, ZX80_ROW, pos.row);
}

struct zx80_position zx80_clear_screen(struct zx80 *m)
{
    uint16_t start = zx80_word(m, ZX80_D_FILE);
    struct zx80_position pos = { start + 1, ZX80_FIRST_COLUMN, ZX80_FIRST_ROW };
    zx80_poke(m, start, ZX80_NEWLINE);
    store_position(m, pos);
    return pos;
}

void zx80_complete_screen(struct zx80 *m, struct zx80_position *pos)
{
    spend(m, COST_ROW_ADDED, pos->row);
    for (bool is_ended = pos->column == 0; pos->row > 0; pos->row--, is_ended = false) {
        if (!is_ended)
            zx80_poke(m, pos->address++, ZX80_NEWLINE);
    }
    zx80_set_word(m, ZX80_DF_END, pos->address);
}

bool zx80_put(struct zx80 *m, struct zx80_position *pos, unsigned code, unsigned depth)
{
    spend(m, COST_GLYPH, 1);
    bool starts_row = --pos->column >= 0x80;
    if (!zx80_is_glyph(code)) {
        pos->column = 0;
    } else if (starts_row || pos->column == 0) {
        /* A full row is ended only when there is more to write. */
        if (!starts_row)
            zx80_poke(m, pos->address++, ZX80_NEWLINE);
        starts_row = true;
        pos->column = ZX80_FIRST_COLUMN - 1;
    }
    if (starts_row && --pos->row == 0)
        return false;
    bool fits = zx80_fits(m, pos->address, pos->row, depth);
    if (fits)
        zx80_watch_print(m, code);
    zx80_poke(m, pos->address++, code);
    return fits;
}

bool zx80_put_plain(struct zx80 *m, struct zx80_position *pos, unsigned code, unsigned depth)
{
    if (code != ZX80_SPACE)
        set_flag(m, ZX80_FLAG_AFTER_KEYWORD, false);
    return zx80_put(m, pos, code, depth);
}

bool zx80_put_token(struct zx80 *m, struct zx80_position *pos, unsigned code, unsigned depth)
{
    const char *text = zx80_token_text(code);
    bool is_keyword = zx80_is_keyword(code);
    spend(m, COST_TOKEN, 1);
    spend(m, COST_TOKEN_PASSED, text != NULL ? code - ZX80_QUOTE_IMAGE : 0);
    if (is_keyword && !has_flag(m, ZX80_FLAG_AFTER_KEYWORD) &&
        !zx80_put_plain(m, pos, ZX80_SPACE, depth + SPELLING_DEPTH))
        return false;
    for (text = text != NULL ? text : "?"; *text != '\0'; text++) {
        if (!zx80_put_plain(m, pos, (unsigned)zx80_glyph((uint8_t)*text), depth + SPELLING_DEPTH))
            return false;
    }
    if (!is_keyword)
        return true;
    set_flag(m, ZX80_FLAG_AFTER_KEYWORD, true);
    return zx80_put(m, pos, ZX80_SPACE, depth);
}

/* Writes `width` digits, the first of which may pass 9. Returns how many are leading zeros. */
static unsigned spell_digits(struct zx80 *m, unsigned number, unsigned width, uint8_t *codes)
{
    unsigned zeros = width - 1;
    for (unsigned i = width; i-- > 0; number /= 10) {
        unsigned digit = i > 0 ? number % 10 : number;
        codes[i] = (uint8_t)(ZX80_0 + digit);
        zeros = digit != 0 ? i : zeros;
    }
    spend(m, COST_NUMBER, 1);
    return zeros;
}

unsigned zx80_spell_number(struct zx80 *m, int number, uint8_t codes[NUMBER_CODES])
{
    uint8_t digits[NUMBER_CODES - 1];
    unsigned count = 0;
    if (number < 0)
        codes[count++] = ZX80_DASH;
    for (unsigned i = spell_digits(m, (unsigned)abs(number), sizeof digits, digits);
         i < sizeof digits; i++)
        codes[count++] = digits[i];
    return count;
}

static bool put_codes(struct zx80 *m, struct zx80_position *pos, const uint8_t *codes,
                      unsigned count, unsigned depth)
{
    for (unsigned i = 0; i < count; i++) {
        if (!zx80_put_plain(m, pos, codes[i], depth))
            return false;
    }
    return true;
}

bool zx80_put_number(struct zx80 *m, struct zx80_position *pos, int number, unsigned depth)
{
    uint8_t codes[NUMBER_CODES];
    return put_codes(m, pos, codes, zx80_spell_number(m, number, codes), depth);
}

bool zx80_put_line_number(struct zx80 *m, struct zx80_position *pos, unsigned number,
                          unsigned depth)
{
    uint8_t codes[4];
    for (unsigned zeros = spell_digits(m, number, sizeof codes, codes); zeros > 0; zeros--)
        codes[zeros - 1] = ZX80_SPACE;
    return put_codes(m, pos, codes, sizeof codes, depth);
}

void zx80_print_finish(struct zx80 *m, struct zx80_position pos, bool was_written)
{
    spend(m, COST_ITEM, 1);
    if (was_written)
        store_position(m, pos);
    else
        set_report(m, REPORT_SCREEN_FULL);
}

static bool put_string(struct zx80 *m, struct zx80_position *pos, uint16_t text)
{
    for (unsigned code; (code = zx80_peek(m, text)) != ZX80_QUOTE; text++) {
        if (!(zx80_is_glyph(code) ? zx80_put : zx80_put_token)(m, pos, code, DEPTH_OF_TEXT))
            return false;
    }
    return true;
}

static void print_comma(struct zx80 *m)
{
    struct zx80_position pos = zx80_load_position(m);
    bool was_written;
    set_flag(m, ZX80_FLAG_AFTER_KEYWORD, true);
    do
        was_written = zx80_put(m, &pos, ZX80_SPACE, DEPTH_OF_TEXT);
    while (was_written && pos.column % ZONE_WIDTH != ZX80_FIRST_COLUMN % ZONE_WIDTH);
    zx80_print_finish(m, pos, was_written);
}

static void print_newline(struct zx80 *m)
{
    struct zx80_position pos = zx80_load_position(m);
    bool was_written = zx80_put_plain(m, &pos, ZX80_NEWLINE, DEPTH_OF_NEWLINE);
    zx80_print_finish(m, pos, was_written);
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
void zx80_print_item(struct zx80 *m, const struct zx80_outcome *item)
{
    if (!has_failed(m)) {
        struct zx80_position pos = zx80_load_position(m);
        bool was_written = item->is_string
                               ? put_string(m, &pos, item->value)
                               : zx80_put_number(m, &pos, (int16_t)item->value, DEPTH_OF_NUMBER);
        zx80_print_finish(m, pos, was_written);
    }
    if (current_code(m) == ZX80_SEMICOLON || current_code(m) == ZX80_COMMA)
        print_separators(m);
    else
        print_newline(m);
}
