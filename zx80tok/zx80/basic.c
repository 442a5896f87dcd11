#include "common/zx80/font.h"
#include "zx80tok/zx80/zx80.h"

/* clang-format off */
static const uint8_t meanings[256] = {
    [ZX80_SPACE] = ' ', [ZX80_QUOTE] = '"', [ZX80_DOLLAR] = '$', [ZX80_SEMICOLON] = ';',
    [ZX80_COMMA] = ',', [ZX80_OPEN] = '(', [ZX80_CLOSE] = ')', [ZX80_MINUS] = '-',
    [ZX80_PLUS] = '+', [ZX80_EQUAL] = '=', [ZX80_THEN] = KEY_THEN, [ZX80_TO] = KEY_TO,
    [ZX80_DIM] = KEY_DIM, [ZX80_FOR] = KEY_FOR, [ZX80_GO_SUB] = KEY_GO_SUB,
    [ZX80_GO_TO] = KEY_GO_TO, [ZX80_IF] = KEY_IF, [ZX80_INPUT] = KEY_INPUT, [ZX80_LET] = KEY_LET,
    [ZX80_NEXT] = KEY_NEXT, [ZX80_POKE] = KEY_POKE, [ZX80_PRINT] = KEY_PRINT, [ZX80_REM] = KEY_REM,
    [ZX80_RETURN] = KEY_RETURN, [ZX80_RUN] = KEY_RUN, [ZX80_STOP] = KEY_STOP,
};
/* clang-format on */

static bool is_keyword(const char *word, size_t len)
{
    /* The machine spells its functions out, and has no token for them. */
    static const char *const others[] = { "GO",  "SUB", "GOTO", "GOSUB", "RANDOMIZE",
                                          "ABS", "CHR", "CODE", "PEEK",  "RND",
                                          "STR", "TL",  "USR",  NULL };
    for (unsigned code = ZX80_THEN; code <= ZX80_REM; code++) {
        if (zx80_is_keyword(code) && is_word(word, len, zx80_token_text(code)))
            return true;
    }
    return choice_find(others, word, len) >= 0;
}

static const char *keyword_at(size_t index)
{
    for (unsigned code = ZX80_LIST; code <= ZX80_REM; code++) {
        if (zx80_is_keyword(code) && index-- == 0)
            return zx80_token_text(code);
    }
    return NULL;
}

static struct zx80_verdict check(const uint8_t *codes, size_t len, struct buf *stored)
{
    buf_add(stored, codes, len);
    return zx80_check_statement(codes, len);
}

const struct zx8x_basic zx80tok_zx80_basic = {
    .title = "ZX80",
    .language = { .builder = "zx80tok", .is_keyword = is_keyword, .keyword_at = keyword_at },
    .glyphs = &zx80_glyphs,
    .meanings = meanings,
    .quote = ZX80_QUOTE,
    .minus = ZX80_MINUS,
    .remark = ZX80_REM,
    .first_statement = ZX80_LIST,
    .token_text = zx80_token_text,
    .has_space_before = zx80_is_keyword,
    .has_space_after = zx80_is_keyword,
    .draw_font = zx80_draw_font,

    .lists_spaces = true,
    .take_word = zx80tok_take_zx80_word,
    .take_symbol = zx80tok_take_zx80_symbol,
    .starts_operator = zx80tok_starts_zx80_operator,
    .survey = zx80tok_survey_zx80,

    .check = check,
    .advise = zx80tok_advise_zx80,
    .foreign_words = zx80tok_zx80_lacks,
    .advice_for = zx80tok_zx80_character_advice,

    .system_size = ZX80_SYSTEM_SIZE,
    .directives = (const char *const[]){ COMMON_DIRECTIVE_NAMES, NULL },
    .link = zx80tok_link_zx80,
    .size_limit = zx80_image_limit,

    .proofread = zx80tok_proofread_zx80,
    .spell_keys = zx80tok_spell_zx80_keys,
};
