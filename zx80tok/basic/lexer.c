/*
 * On the machine a keyword is one key, so a name may be spelled like one. The lexer tells them
 * apart as a reader does, by whether a statement, an operand or an operator comes next:
 *
 *     FORI=TOP TO9
 *
 * A statement comes first, so FOR is a keyword. An operand follows "=", so TOP is a name. After an
 * operand no name can start, so TO is a keyword even though a digit follows.
 */
#include "zx80tok/basic/lexer.h"

#include <stdio.h>

#include "common/base/utf8.h"

/* Reads a character as a word processor should have left it. */
static size_t read_plain(const char *text, size_t len, uint32_t *character)
{
    if ((uint8_t)text[0] < 0x80) {
        *character = (uint8_t)text[0];
        return 1;
    }
    size_t used = utf8_read(text, len, character);
    *character = plain_punctuation(*character);
    return used;
}

static enum lexer_state state_after(const struct line_lexer *l, unsigned code)
{
    unsigned meaning = l->basic->meanings[code];
    if (l->state == IN_REMARK || code == ZX80_SPACE)
        return l->state;
    if (l->state == IN_STRING)
        return meaning == '"' ? AT_OPERATOR : IN_STRING;
    if (meaning == '"')
        return IN_STRING;
    if (meaning == KEY_THEN)
        return AT_STATEMENT;
    if (meaning == KEY_REM && l->state == AT_STATEMENT)
        return IN_REMARK;
    bool ends_operand =
        (int)zx80_is_alphanumeric(code) | (meaning == '$') | (meaning == ')') | (meaning == '.');
    return ends_operand ? AT_OPERATOR : AT_OPERAND;
}

static inline void append(struct lexed_line *line, unsigned code, size_t origin)
{
    buf_add_byte(&line->codes, code);
    if (line->origins.count < line->origins.capacity)
        line->origins.items[line->origins.count++] = (uint32_t)origin;
    else
        VEC_PUSH(&line->origins, (uint32_t)origin);
}

void zx80tok_take(struct line_lexer *l, unsigned code, size_t len)
{
    /* Dropping the space would make one name or number of two, so it stays. */
    if (l->after_space && zx80_is_alphanumeric(code) &&
        zx80_is_alphanumeric(lexer_code_before(l, 1)))
        append(l->line, ZX80_SPACE, l->at);
    if (l->state == AT_STATEMENT && code != ZX80_SPACE)
        VEC_PUSH(&l->line->statements, (uint32_t)l->at);
    l->after_space = false;
    append(l->line, code, l->at);
    l->at += len;
    l->state = state_after(l, code);
    if (l->state == IN_REMARK && l->line->remark_at == NOWHERE)
        l->line->remark_at = l->line->codes.len;
}

/* Takes the letters and digits that go on with a name or a text: they do not change the state. */
static void take_run(struct line_lexer *l, size_t end)
{
    size_t at = l->at;
    for (; at < end && is_alnum(l->text[at]); at++) {
        int c = (uint8_t)l->text[at];
        unsigned code = zx80_alphanumeric(c);
        if (c >= 'a' && l->state >= IN_STRING) {
            l->line->lower_case_at = MIN(l->line->lower_case_at, at);
            code |= l->dialect->notation == NOTATION_ZMAKEBAS ? ZX80_INVERSE : 0;
        }
        append(l->line, code, at);
    }
    l->at = at;
}

void zx80tok_take_name(struct line_lexer *l, size_t end)
{
    zx80tok_take(l, zx80_alphanumeric(l->text[l->at]), 1);
    take_run(l, end);
}

void zx80tok_take_keyword(struct line_lexer *l, unsigned token, size_t end)
{
    uint32_t character = 0;
    size_t space = end < l->len ? read_plain(l->text + end, l->len - end, &character) : 0;
    if (l->state == AT_STATEMENT)
        l->is_packed = is_alnum((int)character);
    bool owns_space = is_blank((int)character) && l->basic->has_space_after(token);
    zx80tok_take(l, token, end - l->at + (owns_space ? space : 0));
}

struct zx8x_character zx80tok_next_character(const struct line_lexer *l)
{
    static const int hash_glyphs[] = { -1, ZX80_SPACE, ZX80_POUND, ZX80_POUND, -1 };
    return zx8x_read_character(l->basic->glyphs, l->text + l->at, l->len - l->at,
                               hash_glyphs[l->dialect->notation]);
}

static void take_symbol(struct line_lexer *l)
{
    if (l->basic->take_symbol(l))
        return;
    struct zx8x_character next = zx80tok_next_character(l);
    if (next.spelling == ZX8X_SPELLED_WRONG)
        lexer_fail(l, LEX_CHARACTER, next.len);
    else
        zx80tok_take(l, next.code, next.len);
}

static void take_label(struct line_lexer *l)
{
    const char *name = l->text + l->at + 1;
    size_t len = line_label_length(&l->dialect->labels, name, l->len - l->at - 1);
    const struct line_label *found = line_labels_find(&l->dialect->labels, name, len);
    if (len == 0 || (found == NULL && l->dialect->knows_labels)) {
        lexer_fail(l, len == 0 ? LEX_CHARACTER : LEX_LABEL, len + 1);
        return;
    }
    char digits[12];
    snprintf(digits, sizeof digits, "%u", found != NULL ? found->number : 0);
    for (const char *digit = digits; *digit != '\0'; digit++)
        zx80tok_take(l, zx80_alphanumeric(*digit), 0);
    l->at += len + 1;
    l->after_space = true;
}

/* EightyOne lists each stored space, and VAL's string has them all, but for a keyword's own. */
static size_t spaces_to_store(const struct line_lexer *l, size_t end)
{
    bool is_listed = l->dialect->notation == NOTATION_EIGHTYONE && l->basic->lists_spaces;
    if ((!is_listed && !l->in_val) || end == l->len)
        return 0;
    size_t count = utf8_count(l->text + l->at, end - l->at);
    if (is_listed && l->state == AT_OPERATOR && (l->text[end] == '(' || l->text[end] == '$'))
        return 0;
    if (l->line->codes.len == 0)
        return count - MIN(count, 2); /* one follows the number, and one leads the keyword */
    return count - l->basic->starts_operator(l, end);
}

static void take_spaces(struct line_lexer *l)
{
    size_t end = listing_skip_blanks(l->text, l->at, l->len);
    for (size_t count = spaces_to_store(l, end); count > 0; count--)
        append(l->line, ZX80_SPACE, l->at);
    l->at = end;
    l->after_space = true;
}

/* The string of a VAL holds an expression, so on the ZX81 it needs keywords as any other does. */
static void take_quote(struct line_lexer *l, size_t len)
{
    bool opens_val = !l->in_val && l->basic->meanings[lexer_code_before(l, 1)] == KEY_VAL;
    l->curly = len > 1;
    zx80tok_take(l, l->basic->quote, len);
    if (opens_val || l->in_val)
        l->state = opens_val ? AT_OPERAND : AT_OPERATOR;
    l->in_val = opens_val;
}

static void take_code(struct line_lexer *l)
{
    uint32_t character;
    size_t len = read_plain(l->text + l->at, l->len - l->at, &character);
    if (is_blank((int)character)) {
        take_spaces(l);
    } else if (is_letter((int)character)) {
        l->basic->take_word(l);
    } else if (is_digit((int)character)) {
        zx80tok_take(l, zx80_alphanumeric((int)character), 1);
        for (; l->at < l->len && is_digit(l->text[l->at]); l->at++)
            append(l->line, zx80_alphanumeric(l->text[l->at]), l->at);
    } else if (character == '@') {
        take_label(l);
    } else if (character == '-') {
        zx80tok_take(l, l->basic->minus, len);
    } else if (character != '"') {
        take_symbol(l);
    } else if (len > 1 || !l->basic->take_symbol(l)) {
        take_quote(l, len);
    }
}

static void take_string(struct line_lexer *l)
{
    uint32_t character;
    size_t len = read_plain(l->text + l->at, l->len - l->at, &character);
    /* A typographic quote ends a plain string only when nothing else can. */
    if (character == '"' && len > 1 &&
        (l->curly || memchr(l->text + l->at, '"', l->len - l->at) == NULL))
        zx80tok_take(l, l->basic->quote, len);
    else
        take_symbol(l);
}

/*
 * Spaces at the end of a row cannot be seen and editors strip them, so they do not count. But the
 * ZX81's tools write them for the zeros that end machine code.
 */
static void take_remark(struct line_lexer *l)
{
    size_t end = listing_skip_blanks(l->text, l->at, l->len);
    if (end == l->len && !(l->basic->knows_zmakebas && l->dialect->notation >= NOTATION_EIGHTYONE))
        l->at = end;
    else if (end == l->at)
        take_symbol(l);
    while (l->at < end) {
        uint32_t character;
        zx80tok_take(l, ZX80_SPACE, utf8_read(l->text + l->at, end - l->at, &character));
    }
}

void zx80tok_lex_line(const struct zx80_dialect *dialect, const char *text, size_t len,
                      struct lexed_line *line)
{
    struct line_lexer l = { dialect, dialect->basic, text, len, .line = line };
    line->codes.len = line->origins.count = line->statements.count = 0;
    line->fault = LEX_FINE;
    line->lower_case_at = line->remark_at = NOWHERE;
    while (l.at < len && line->fault == LEX_FINE) {
        if (l.state != IN_STRING && l.state != IN_REMARK)
            take_code(&l);
        else if (is_alnum(text[l.at]))
            take_run(&l, len);
        else if (l.state == IN_STRING)
            take_string(&l);
        else
            take_remark(&l);
    }
    VEC_PUSH(&line->origins, (uint32_t)l.at);
}

void zx80tok_free_line(struct lexed_line *line)
{
    buf_free(&line->codes);
    VEC_FREE(&line->origins);
    VEC_FREE(&line->statements);
}
