#include "player/machines/zx80/firmware/pen.h"

#include "player/machines/zx80/firmware/store.h"

/* The letters of a token are written from a call further down than the space that ends it. */
#define SPELLING_DEPTH 2

struct pen zx80_load_pen(const struct zx80 *m)
{
    return (struct pen){ zx80_word(m, ZX80_DF_EA), zx80_byte(m, ZX80_COLUMN),
                         zx80_byte(m, ZX80_ROW) };
}

void zx80_store_pen(struct zx80 *m, struct pen pen)
{
    zx80_set_word(m, ZX80_DF_EA, pen.address);
    zx80_set_word(m, ZX80_DF_END, pen.address);
    zx80_set_byte(m, ZX80_COLUMN, pen.column);
    zx80_set_byte(m, ZX80_ROW, pen.row);
}

struct pen zx80_clear_screen(struct zx80 *m)
{
    uint16_t start = zx80_word(m, ZX80_D_FILE);
    struct pen pen = { start + 1, ZX80_FIRST_COLUMN, ZX80_FIRST_ROW };
    zx80_poke(m, start, ZX80_NEWLINE);
    zx80_store_pen(m, pen);
    return pen;
}

void zx80_complete_screen(struct zx80 *m, struct pen *pen)
{
    spend(m, COST_ROW_ADDED, pen->row);
    for (bool is_ended = pen->column == 0; pen->row > 0; pen->row--, is_ended = false) {
        if (!is_ended)
            zx80_poke(m, pen->address++, ZX80_NEWLINE);
    }
    zx80_set_word(m, ZX80_DF_END, pen->address);
}

bool zx80_put(struct zx80 *m, struct pen *pen, unsigned code, unsigned depth)
{
    spend(m, COST_GLYPH, 1);
    bool starts_row = --pen->column >= 0x80;
    if (!zx80_is_glyph(code)) {
        pen->column = 0;
    } else if (starts_row || pen->column == 0) {
        /* A full row is ended only when there is more to write. */
        if (!starts_row)
            zx80_poke(m, pen->address++, ZX80_NEWLINE);
        starts_row = true;
        pen->column = ZX80_FIRST_COLUMN - 1;
    }
    if (starts_row && --pen->row == 0)
        return false;
    bool fits = zx80_fits(m, pen->address, pen->row, depth);
    if (fits)
        zx80_watch_print(m, code);
    zx80_poke(m, pen->address++, code);
    return fits;
}

bool zx80_put_plain(struct zx80 *m, struct pen *pen, unsigned code, unsigned depth)
{
    if (code != ZX80_SPACE)
        set_flag(m, ZX80_FLAG_AFTER_KEYWORD, false);
    return zx80_put(m, pen, code, depth);
}

bool zx80_put_token(struct zx80 *m, struct pen *pen, unsigned code, unsigned depth)
{
    const char *text = zx80_token_text(code);
    bool is_keyword = zx80_is_keyword(code);
    spend(m, COST_TOKEN, 1);
    spend(m, COST_TOKEN_PASSED, text != NULL ? code - ZX80_QUOTE_IMAGE : 0);
    if (is_keyword && !has_flag(m, ZX80_FLAG_AFTER_KEYWORD) &&
        !zx80_put_plain(m, pen, ZX80_SPACE, depth + SPELLING_DEPTH))
        return false;
    for (text = text != NULL ? text : "?"; *text != '\0'; text++) {
        if (!zx80_put_plain(m, pen, (unsigned)zx80_glyph((uint8_t)*text), depth + SPELLING_DEPTH))
            return false;
    }
    if (!is_keyword)
        return true;
    set_flag(m, ZX80_FLAG_AFTER_KEYWORD, true);
    return zx80_put(m, pen, ZX80_SPACE, depth);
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

static bool put_codes(struct zx80 *m, struct pen *pen, const uint8_t *codes, unsigned count,
                      unsigned depth)
{
    for (unsigned i = 0; i < count; i++) {
        if (!zx80_put_plain(m, pen, codes[i], depth))
            return false;
    }
    return true;
}

bool zx80_put_number(struct zx80 *m, struct pen *pen, int number, unsigned depth)
{
    uint8_t codes[NUMBER_CODES];
    return put_codes(m, pen, codes, zx80_spell_number(m, number, codes), depth);
}

bool zx80_put_line_number(struct zx80 *m, struct pen *pen, unsigned number, unsigned depth)
{
    uint8_t codes[4];
    for (unsigned zeros = spell_digits(m, number, sizeof codes, codes); zeros > 0; zeros--)
        codes[zeros - 1] = ZX80_SPACE;
    return put_codes(m, pen, codes, sizeof codes, depth);
}
