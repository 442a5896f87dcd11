/* Draws a line for the proof sheet, as LIST shows it. */
#include "common/sinclair/number.h"
#include "zx80tok/proof/proofread.h"

#define COLUMNS 32

struct glyph_pen {
    const struct zx8x_basic *basic;
    struct tiles *tiles;
    uint8_t font[ZX80_GLYPH_COUNT * GLYPH_SIZE];
    bool after_space;
};

static void put_glyph(struct glyph_pen *pen, unsigned code)
{
    code = zx80_is_glyph(code) ? code : ZX80_QUESTION;
    tiles_add(pen->tiles, pen->font + code % ZX80_GLYPH_COUNT * GLYPH_SIZE, code >= ZX80_INVERSE);
    pen->after_space = code == ZX80_SPACE;
}

static void put_text(struct glyph_pen *pen, const char *text)
{
    for (; *text != '\0'; text++)
        put_glyph(pen, (unsigned)zx8x_glyph(pen->basic->glyphs, (uint8_t)*text));
}

static void put_code(struct glyph_pen *pen, unsigned code)
{
    if (pen->basic->token_text(code) == NULL) {
        put_glyph(pen, code);
        return;
    }
    put_text(pen, pen->basic->has_space_before(code) && !pen->after_space ? " " : "");
    put_text(pen, pen->basic->token_text(code));
    put_text(pen, pen->basic->has_space_after(code) ? " " : "");
}

static void set_line(const struct proof *proof, const void *context, const char *line, size_t len,
                     struct tiles *out)
{
    (void)proof;
    const struct zx80_dialect *dialect = context;
    struct glyph_pen pen = { dialect->basic, .tiles = out };
    struct listing_row row = listing_read_row(zx80tok_rules(dialect->notation), line, len, 0);
    struct lexed_line lexed = { 0 };
    char number[16] = "";
    if (row.number != NO_NUMBER)
        snprintf(number, sizeof number, "%4d ", row.number);
    pen.basic->draw_font(pen.font);
    put_text(&pen, number);
    zx80tok_lex_line(dialect, line + row.body, len - row.body, &lexed);
    for (size_t i = 0; i < lexed.codes.len; i++) {
        if (pen.basic->meanings[lexed.codes.data[i]] == CODE_HIDDEN_NUMBER)
            i += SINCLAIR_NUMBER_SIZE;
        else
            put_code(&pen, lexed.codes.data[i]);
    }
    /* The lexer stops at what the machine lacks. */
    for (size_t at = row.body + lexed.fault_at; lexed.fault != LEX_FINE && at < len;) {
        struct zx8x_character character =
            zx8x_read_character(pen.basic->glyphs, line + at, len - at, -1);
        put_code(&pen, character.spelling == ZX8X_SPELLED_WRONG ? ZX80_QUESTION : character.code);
        at += character.len;
    }
    zx80tok_free_line(&lexed);
}

struct typeface zx80tok_typeface(const struct zx80_dialect *dialect)
{
    return (struct typeface){ COLUMNS, set_line, dialect };
}
