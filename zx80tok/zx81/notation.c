/*
 * The ZX81's signs and escapes. zmakebas has escapes of its own, and some clash with everyone
 * else's: to it \12 is an inverse 1 and then a 2. A listing is zmakebas's if it has escapes that
 * only zmakebas reads, and nothing that zmakebas cannot read. \{201} and \" are as likely its as
 * another's, so beside those the escapes that clash are errors until --notation settles it.
 */
#include "zx80tok/zx81/zx81.h"

static struct zx8x_character escape(int code, size_t len)
{
    return (struct zx8x_character){ code < 0 ? ZX8X_SPELLED_WRONG : ZX8X_SPELLED_ESCAPE,
                                    (uint8_t)code, len };
}

/* The length of what stands between the braces of \{...}, or 0. */
static size_t braced_length(const char *text, size_t len)
{
    const char *close = len > 3 && text[0] == '\\' && text[1] == '{'
                            ? memchr(text, '}', MIN(len, ZX81_COLUMNS))
                            : NULL;
    return close != NULL ? (size_t)(close - text) - 2 : 0;
}

/* \{201}, \{0xC9}, \{0311} or \{TAN} */
static struct zx8x_character read_braced(const char *text, size_t len)
{
    char *end = NULL;
    long code = is_digit(text[2]) ? strtol(text + 2, &end, 0) : zx80tok_zx81_token(text + 2, len);
    bool is_valid = is_digit(text[2]) ? end == text + 2 + len && code <= UINT8_MAX : code != 0;
    return escape(is_valid ? (int)code : -1, len + 3);
}

/* Those of zmakebas that could be nothing else: the quote image, the pound sign and the greys. */
static struct zx8x_character read_own_zmakebas(const char *text, size_t len)
{
    static const char greys[] = { ':', '.', '\'' };
    if (text[0] == '`')
        return escape(ZX81_QUOTE_IMAGE, 1);
    if (text[0] == '\\' && len >= 2 && text[1] == '\\')
        return escape(ZX81_POUND, 2);
    const char *grey = text[0] == '\\' && len >= 3 && (text[1] == '!' || text[1] == '|')
                           ? memchr(greys, text[2], sizeof greys)
                           : NULL;
    return grey == NULL
               ? escape(-1, 1)
               : escape(ZX81_GREY + (int)(grey - greys) + (text[1] == '|') * ZX81_INVERSE, 3);
}

/* After a backslash comes a block's pair, or else a digit or sign to invert. */
static struct zx8x_character read_zmakebas(const char *text, size_t len)
{
    if (text[0] != '\\' || len < 2)
        return escape(-1, 1);
    struct zx8x_character pair = zx8x_read_character(&zx81_glyphs, text, len, -1);
    if (pair.len >= 3 && strchr(" '.:\xC2", text[1]) != NULL)
        return pair;
    int glyph = text[1] == '@' ? ZX81_POUND : zx8x_glyph(&zx81_glyphs, (uint8_t)text[1]);
    return escape(glyph >= ZX81_QUOTE && glyph < ZX81_A ? glyph | ZX81_INVERSE : -1, 2);
}

/* Those of EightyOne and zxtext2p, which are also the ZX80's. */
static struct zx8x_character read_common(const char *text, size_t len)
{
    if (len >= 2 && text[0] == '\\' && text[1] == '"')
        return escape(ZX81_QUOTE_IMAGE, 2);
    return zx8x_read_character(&zx81_glyphs, text, len, -1);
}

static bool is_read(struct zx8x_character character)
{
    return character.spelling != ZX8X_SPELLED_WRONG;
}

static bool differ(struct zx8x_character a, struct zx8x_character b)
{
    return is_read(a) && is_read(b) && (a.code != b.code || a.len != b.len);
}

/* What the escapes of a listing show. */
struct notation_signs {
    bool only_zmakebas, shared, not_zmakebas;
};

static void note_signs(struct notation_signs *signs, const char *row, size_t len)
{
    for (size_t at = 0; at < len; at++) {
        const char *text = row + at;
        signs->not_zmakebas |= (uint8_t)*text >= 0xE0; /* a block in Unicode */
        if (*text != '\\' && *text != '%' && *text != '`')
            continue;
        struct zx8x_character own = read_own_zmakebas(text, len - at);
        struct zx8x_character theirs = read_zmakebas(text, len - at);
        struct zx8x_character common = read_common(text, len - at);
        bool is_braced = braced_length(text, len - at) > 0;
        signs->only_zmakebas |= is_read(own);
        signs->shared |= is_braced ? is_digit(text[2]) : has_prefix(text, len - at, "\\\"");
        signs->not_zmakebas |= is_braced ? !is_digit(text[2]) : is_read(common) && !is_read(theirs);
        at += is_read(own) ? own.len - 1 : 0;
    }
}

void zx80tok_survey_zx81(struct zx80_dialect *dialect, const char *text)
{
    const struct listing_rules *rules = zx80tok_rules(dialect->notation);
    struct notation_signs signs = { 0 };
    size_t len = strlen(text);
    bool has_escapes = !dialect->is_notation_given && strpbrk(text, "\\`") != NULL;
    dialect->has_spaced_name = false;
    for (size_t at = 0; at < len;) {
        struct listing_row row = listing_read_row(rules, text, len, at);
        at = row.end + 1;
        signs.not_zmakebas |= row.kind == LISTING_DIRECTIVE;
        if (row.kind != LISTING_LINE ||
            (row.number == NO_NUMBER && !dialect_numbers_lines(dialect)))
            continue;
        zx80tok_note_zx81_names(dialect, text + row.body, row.end - row.body);
        if (has_escapes)
            note_signs(&signs, text + row.body, row.end - row.body);
    }
    if (dialect->is_notation_given)
        return;
    dialect->may_be_zmakebas = (signs.only_zmakebas || signs.shared) && !signs.not_zmakebas;
    bool is_zmakebas = dialect->may_be_zmakebas && signs.only_zmakebas;
    dialect->notation = is_zmakebas ? NOTATION_ZMAKEBAS : NOTATION_PLAIN;
}

static void take_character(struct line_lexer *l, struct zx8x_character character)
{
    if (is_read(character))
        zx80tok_take(l, character.code, character.len);
    else
        lexer_fail(l, LEX_CHARACTER, character.len);
}

bool zx80tok_read_zx81_value(const char *text, size_t len, uint8_t *bytes)
{
    if (len == 2 + 2 * SINCLAIR_NUMBER_SIZE && is_word(text, 2, "0x")) {
        int all = 0;
        for (size_t i = 0; i < SINCLAIR_NUMBER_SIZE; i++) {
            all |= hex_pair(text + 2 + 2 * i);
            bytes[i] = (uint8_t)hex_pair(text + 2 + 2 * i);
        }
        return all >= 0;
    }
    struct buf codes = { 0 };
    struct sinclair_number value = { 0 };
    size_t sign = text[0] == '-';
    bool ok = len > sign && zx81_charset.read(text + sign, len - sign, &codes) == len - sign &&
              (is_digit(text[sign]) || text[sign] == '.') &&
              zx81_read_literal(codes.data, codes.len, &value) == codes.len;
    sinclair_pack(sign ? sinclair_negate(value) : value, bytes);
    buf_free(&codes);
    return ok && !sinclair_is_too_big(value);
}

/* \{NUMBER 0.5} is a literal's hidden value, whose bytes must not be taken for quotes. */
static bool take_hidden_number(struct line_lexer *l, size_t len)
{
    static const char word[] = "NUMBER ";
    const char *text = l->text + l->at + 2;
    uint8_t bytes[ZX81_HIDDEN_SIZE] = { ZX81_NUMBER };
    if (!has_prefix(text, len, word) ||
        !zx80tok_read_zx81_value(text + strlen(word), len - strlen(word), bytes + 1))
        return false;
    buf_add(&l->line->codes, bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        VEC_PUSH(&l->line->origins, (uint32_t)l->at);
    l->at += len + 3;
    l->after_space = false;
    return true;
}

static void take_escape(struct line_lexer *l)
{
    const char *text = l->text + l->at;
    size_t len = l->len - l->at;
    size_t braced = braced_length(text, len);
    struct zx8x_character own = read_own_zmakebas(text, len);
    struct zx8x_character theirs = read_zmakebas(text, len);
    struct zx8x_character common = read_common(text, len);
    if (braced > 0) {
        if (!take_hidden_number(l, braced))
            take_character(l, read_braced(text, braced));
    } else if (l->dialect->notation == NOTATION_ZMAKEBAS) {
        take_character(l, is_read(own) ? own : theirs);
    } else if (l->dialect->may_be_zmakebas && differ(common, theirs)) {
        lexer_fail(l, LEX_ZMAKEBAS, MAX(theirs.len, common.len));
    } else {
        take_character(l, common);
    }
}

/* The token of a sign that is typed as two: ** <= >= or <>. */
static unsigned double_sign(const char *text, size_t len)
{
    if (len < 2)
        return 0;
    if (text[1] == '=')
        return text[0] == '<' ? ZX81_LESS_EQUAL : text[0] == '>' ? ZX81_GREATER_EQUAL : 0;
    if (text[0] == '<' && text[1] == '>')
        return ZX81_UNEQUAL;
    return text[0] == '*' && text[1] == '*' ? ZX81_POWER : 0;
}

/*
 * Print cannot show whether the RND of CODE "RND" is one key or three. But where only one character
 * makes sense, it is the keyword. That is so after CODE, and in a comparison with INKEY$.
 */
static bool take_keyword_string(struct line_lexer *l)
{
    unsigned last = lexer_code_before(l, 1);
    bool is_key = zx81_priority(last) == PRIORITY_COMPARE && lexer_code_before(l, 2) == ZX81_INKEY;
    const char *text = l->text + l->at + 1;
    const char *close = last == ZX81_CODE || is_key ? memchr(text, '"', l->len - l->at - 1) : NULL;
    if (close == NULL || close - text < 2)
        return false;
    size_t before = text[0] == ' ', after = close[-1] == ' ';
    unsigned token = zx80tok_zx81_token(text + before, (size_t)(close - text) - before - after);
    if (token == 0)
        return false;
    zx80tok_take(l, ZX81_QUOTE, 1);
    zx80tok_take(l, token, (size_t)(close - text));
    return true;
}

bool zx80tok_take_zx81_symbol(struct line_lexer *l)
{
    /* The commonest are here only to save a search. */
    static const uint8_t signs[256] = {
        ['$'] = ZX81_DOLLAR, ['('] = ZX81_OPEN,  [')'] = ZX81_CLOSE,     ['='] = ZX81_EQUAL,
        ['+'] = ZX81_PLUS,   ['*'] = ZX81_TIMES, [';'] = ZX81_SEMICOLON, [','] = ZX81_COMMA,
    };
    const char *text = l->text + l->at;
    size_t len = l->len - l->at;
    unsigned token = l->state < IN_STRING ? double_sign(text, len) : 0;
    if (text[0] == '"' && l->state != IN_STRING && !l->in_val)
        return l->state != IN_REMARK && take_keyword_string(l);
    if (text[0] == '"' && len >= 2 && text[1] == '"')
        token = ZX81_QUOTE_IMAGE;
    if (token != 0)
        zx80tok_take(l, token, 2);
    else if (signs[(uint8_t)text[0]] != 0)
        zx80tok_take(l, signs[(uint8_t)text[0]], 1);
    else if (text[0] == '\\' || text[0] == '`')
        take_escape(l);
    else
        return false;
    return true;
}
