#include "common/zx80/font.h"
#include "zx80tok/zx81/zx81.h"

/* clang-format off */
static const uint8_t meanings[256] = {
    [ZX81_SPACE] = ' ', [ZX81_QUOTE] = '"', [ZX81_DOLLAR] = '$', [ZX81_SEMICOLON] = ';',
    [ZX81_COMMA] = ',', [ZX81_OPEN] = '(', [ZX81_CLOSE] = ')', [ZX81_MINUS] = '-',
    [ZX81_PLUS] = '+', [ZX81_TIMES] = '*', [ZX81_DIVIDE] = '/', [ZX81_EQUAL] = '=',
    [ZX81_DOT] = '.', [ZX81_NUMBER] = CODE_HIDDEN_NUMBER,
    [ZX81_AT] = KEY_AT, [ZX81_CHR] = KEY_CHR, [ZX81_CODE] = KEY_CODE, [ZX81_DIM] = KEY_DIM,
    [ZX81_FOR] = KEY_FOR, [ZX81_GOSUB] = KEY_GO_SUB, [ZX81_GOTO] = KEY_GO_TO, [ZX81_IF] = KEY_IF,
    [ZX81_INPUT] = KEY_INPUT, [ZX81_LET] = KEY_LET, [ZX81_NEXT] = KEY_NEXT, [ZX81_PEEK] = KEY_PEEK,
    [ZX81_PLOT] = KEY_PLOT, [ZX81_UNPLOT] = KEY_PLOT, [ZX81_POKE] = KEY_POKE,
    [ZX81_PRINT] = KEY_PRINT, [ZX81_REM] = KEY_REM, [ZX81_RETURN] = KEY_RETURN,
    [ZX81_RUN] = KEY_RUN, [ZX81_SAVE] = KEY_SAVE, [ZX81_STEP] = KEY_STEP, [ZX81_STOP] = KEY_STOP,
    [ZX81_THEN] = KEY_THEN, [ZX81_TO] = KEY_TO, [ZX81_USR] = KEY_USR, [ZX81_VAL] = KEY_VAL,
};
/* clang-format on */

static bool is_keyword(const char *word, size_t len)
{
    static const char *const others[] = { "GO", "SUB", "CHR", "INKEY", "STR", NULL };
    return zx81_is_keyword(zx80tok_zx81_token(word, len)) || choice_find(others, word, len) >= 0;
}

static const char *keyword_at(size_t index)
{
    return zx81_token_text(ZX81_LPRINT + (unsigned)index);
}

/* On the screen, an escape or an inverse letter takes one column. */
static size_t count_cells(const char *row, size_t len)
{
    size_t cells = 0;
    for (size_t at = 0; at < len; cells++)
        at += is_alnum(row[at]) ? 1 : zx8x_read_character(&zx81_glyphs, row + at, len - at, -1).len;
    return cells;
}

/* Other ROMs and tools take more than the editor does, and hide their numbers in the same way. */
static void store_unchecked(const uint8_t *codes, size_t len, struct buf *stored)
{
    bool is_quoted = false, is_name = false;
    for (size_t at = 0, end; at < len; at = end) {
        unsigned code = codes[at];
        uint8_t hidden[ZX81_HIDDEN_SIZE] = { ZX81_NUMBER };
        struct sinclair_number value;
        is_name = code == ZX81_SPACE || zx80_is_digit(code) ? is_name : zx80_is_letter(code);
        is_quoted ^= code == ZX81_QUOTE;
        bool is_literal = !is_quoted && !is_name && (zx80_is_digit(code) || code == ZX81_DOT);
        if (is_literal)
            end = at + zx81_read_literal(codes + at, len - at, &value);
        else if (!is_quoted && (code == ZX81_REM || code == ZX81_NUMBER))
            end = code == ZX81_REM ? len : MIN(at + ZX81_HIDDEN_SIZE, len);
        else
            end = at + 1;
        buf_add(stored, codes + at, end - at);
        if (is_literal && (end == len || codes[end] != ZX81_NUMBER)) {
            sinclair_pack(value, hidden + 1);
            buf_add(stored, hidden, sizeof hidden);
        }
    }
}

/* The editor drops the spaces before the keyword, and takes no line with a NEWLINE within. */
static struct zx80_verdict check(const uint8_t *codes, size_t len, struct buf *stored)
{
    size_t start = stored->len, spaces = 0;
    while (spaces + 1 < len && codes[spaces] == ZX81_SPACE)
        spaces++;
    struct zx80_verdict verdict =
        zx81_check_statement(spaces > 0 ? codes + spaces : codes, len - spaces, stored);
    verdict.marker += spaces;
    verdict.culprit += spaces;
    if (verdict.problem == ZX80_FINE && verdict.marker < len) {
        verdict.problem = ZX80_WANTS_END;
        verdict.culprit = verdict.marker;
    }
    if (verdict.problem != ZX80_FINE) {
        stored->len = start;
        store_unchecked(codes, len, stored);
    }
    return verdict;
}

/* With less to spare, the shortest statement ends with report 4. */
static size_t size_limit(size_t ram_size)
{
    return zx81_image_limit(ram_size) - 60;
}

const struct zx8x_basic zx80tok_zx81_basic = {
    .title = "ZX81",
    .language = { .builder = "zx80tok --machine zx81",
                  .count_cells = count_cells,
                  .is_keyword = is_keyword,
                  .keyword_at = keyword_at },
    .glyphs = &zx81_glyphs,
    .meanings = meanings,
    .quote = ZX81_QUOTE,
    .minus = ZX81_MINUS,
    .remark = ZX81_REM,
    .first_statement = ZX81_LPRINT,
    .token_text = zx81_token_text,
    .has_space_before = zx81_has_space_before,
    .has_space_after = zx81_has_space_after,
    .draw_font = zx81_draw_font,

    .take_word = zx80tok_take_zx81_word,
    .take_symbol = zx80tok_take_zx81_symbol,
    .starts_operator = zx80tok_starts_zx81_operator,
    .survey = zx80tok_survey_zx81,

    .check = check,
    .advise = zx80tok_advise_zx81,
    .foreign_words = zx80tok_zx81_lacks,
    .advice_for = zx80tok_zx81_character_advice,

    .has_line_lengths = true,
    .takes_line_zero = true,
    .knows_zmakebas = true,
    .system_size = ZX81_SYSTEM_SIZE,
    .unsaved_size = ZX81_VERSN - ZX81_RAM,
    .directives = zx80tok_zx81_directives,
    .read_directive = zx80tok_read_zx81_directive,
    .link = zx80tok_link_zx81,
    .size_limit = size_limit,

    .proofread = zx80tok_proofread_zx81,
    .spell_keys = zx80tok_spell_zx81_keys,
};
